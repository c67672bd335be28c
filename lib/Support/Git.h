//===- Git.h - Asking git -------------------------------------------------===//

#ifndef CUDA_LAUNCH_SUPPORT_GIT_H
#define CUDA_LAUNCH_SUPPORT_GIT_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"
#include <optional>
#include <string>

namespace clang::cuda_launch {

/// What git prints when run in \p Folder. The error is the first line of its
/// complaint.
llvm::Expected<std::string> runGit(llvm::StringRef Folder,
                                   llvm::ArrayRef<llvm::StringRef> Arguments);

/// The top of the innermost git checkout that holds \p Path.
std::optional<std::string> repositoryAbove(llvm::StringRef Path);

/// The top of the git checkout that holds \p File. The checkout of the working
/// directory is preferred to a submodule in it.
std::optional<std::string> findRepository(llvm::StringRef File);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_SUPPORT_GIT_H
