//===- Git.h - Asking git -------------------------------------------------===//

#ifndef CUDA_LAUNCH_SUPPORT_GIT_H
#define CUDA_LAUNCH_SUPPORT_GIT_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"
#include <string>

namespace clang::cuda_launch {

/// What git prints when run in \p Folder. The error is the first line of its
/// complaint.
llvm::Expected<std::string> runGit(llvm::StringRef Folder,
                                   llvm::ArrayRef<llvm::StringRef> Arguments);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_SUPPORT_GIT_H
