//===- Resources.h - The headers that a parse needs from us ---------------===//

#ifndef CUDA_LAUNCH_COMPILATION_RESOURCES_H
#define CUDA_LAUNCH_COMPILATION_RESOURCES_H

#include "llvm/Support/Error.h"
#include <string>

namespace clang::cuda_launch {

/// The folder that holds Clang's own headers, for `-resource-dir`.
llvm::Expected<std::string> findResourceDir();

/// The folder of `cuda_launch_compat.h` and its companions: the installed one,
/// or else a copy of the built-in headers, made in the user's cache.
llvm::Expected<std::string> findCompatibilityDir();

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_COMPILATION_RESOURCES_H
