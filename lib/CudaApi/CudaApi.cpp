//===- CudaApi.cpp - Recognises the names of CUDA's API -------------------===//

#include "CudaApi/CudaApi.h"
#include "llvm/Support/GlobPattern.h"

using namespace llvm;

namespace clang::cuda_launch {

namespace {

struct Row {
  Row(std::initializer_list<StringRef> Written) : Names(Written) {
    for (StringRef Name : Names)
      Globs.push_back(cantFail(GlobPattern::create(Name)));
  }

  SmallVector<StringRef, 0> Names;
  SmallVector<GlobPattern, 0> Globs;
};

} // namespace

static const Row &rowOf(Api Part) {
  static const Row Table[] = {
#define CUDA_API(Part, ...) Row{__VA_ARGS__},
#include "CudaApi/CudaApi.def"
  };
  return Table[static_cast<size_t>(Part)];
}

bool isApi(StringRef Name, Api Part) {
  Name = withoutApiSuffix(Name);
  return any_of(rowOf(Part).Globs,
                [&](const GlobPattern &Glob) { return Glob.match(Name); });
}

ArrayRef<StringRef> namesOf(Api Part) { return rowOf(Part).Names; }

StringRef withoutApiSuffix(StringRef Name) {
  for (StringRef Suffix : {"_ptsz", "_ptds", "_v2"})
    Name.consume_back(Suffix);
  return Name;
}

} // namespace clang::cuda_launch
