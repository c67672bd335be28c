//===- CheckList.cpp - Which checks a configuration turns on --------------===//

#include "cuda-launch/Support/CheckList.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace clang::cuda_launch {

SmallVector<StringRef> splitGlobs(StringRef List) {
  SmallVector<StringRef> Globs;
  SplitString(List, Globs, ", \t\r\n");
  return Globs;
}

std::string withOurChecks(StringRef Configured) {
  SmallVector<StringRef> Globs = splitGlobs(Configured);
  auto *Place = find_if(Globs, [](StringRef Glob) {
    return Glob.contains(CheckPrefix.drop_back());
  });
  // Whoever first turns one off takes the others to be on.
  if (Place == Globs.end() ? !Globs.empty() && Globs.back() == "-*"
                           : !Place->starts_with("-"))
    Place = Globs.begin();
  Globs.insert(Place, EveryCheck);
  return join(Globs, ",");
}

} // namespace clang::cuda_launch
