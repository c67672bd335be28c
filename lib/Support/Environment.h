//===- Environment.h - The variables of the environment -------------------===//

#ifndef CUDA_LAUNCH_SUPPORT_ENVIRONMENT_H
#define CUDA_LAUNCH_SUPPORT_ENVIRONMENT_H

#include "llvm/Support/Process.h"
#include <string>

namespace clang::cuda_launch {

/// Empty if it is not set.
inline std::string environmentVariable(llvm::StringRef Name) {
  return llvm::sys::Process::GetEnv(Name).value_or("");
}

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_SUPPORT_ENVIRONMENT_H
