//===- OverwriteGuard.h - Keeps outputs from replacing other files --------===//

#ifndef CUDA_LAUNCH_DRIVER_OVERWRITEGUARD_H
#define CUDA_LAUNCH_DRIVER_OVERWRITEGUARD_H

#include "Driver/CommandLine.h"

namespace clang::cuda_launch {

/// Fails unless each output can be made, has a file to itself, and would
/// replace nothing but an empty file or an earlier output of its kind.
llvm::Error checkOutputFiles(const CommandLine &Options);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_DRIVER_OVERWRITEGUARD_H
