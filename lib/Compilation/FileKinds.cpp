//===- FileKinds.cpp - What a file's name says of its content -------------===//

#include "Compilation/FileKinds.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace clang::cuda_launch {

static bool hasExtension(StringRef File, ArrayRef<StringRef> Extensions) {
  return is_contained(Extensions, sys::path::extension(File).lower());
}

bool isHostSource(StringRef File) {
  return hasExtension(File, {".c", ".cc", ".cpp", ".cxx", ".c++"});
}

bool isCudaSource(StringRef File) {
  return hasExtension(isHostSource(File) ? sys::path::stem(File) : File,
                      {".cu"});
}

bool isHipSource(StringRef File) { return hasExtension(File, {".hip"}); }

bool isHeader(StringRef File) {
  return hasExtension(File, {".cuh", ".cuhpp", ".cuinl", ".h", ".hh", ".hpp",
                             ".hxx", ".h++", ".icc", ".inc", ".inl", ".ipp",
                             ".tcc", ".tpp", ".txx"});
}

bool isCudaHeader(StringRef File) { return hasExtension(File, {".cuh"}); }

} // namespace clang::cuda_launch
