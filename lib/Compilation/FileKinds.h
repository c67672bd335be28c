//===- FileKinds.h - What a file's name says of its content ---------------===//

#ifndef CUDA_LAUNCH_COMPILATION_FILEKINDS_H
#define CUDA_LAUNCH_COMPILATION_FILEKINDS_H

#include "llvm/ADT/StringRef.h"

namespace clang::cuda_launch {

/// C or C++.
bool isHostSource(llvm::StringRef File);
/// As "a.cu", "A.CU" and "a.cu.cc" are.
bool isCudaSource(llvm::StringRef File);
bool isHipSource(llvm::StringRef File);

/// Of any of these languages.
bool isHeader(llvm::StringRef File);
bool isCudaHeader(llvm::StringRef File);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_COMPILATION_FILEKINDS_H
