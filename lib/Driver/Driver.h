//===- Driver.h - Does the task that the command line names ---------------===//

#ifndef CUDA_LAUNCH_DRIVER_DRIVER_H
#define CUDA_LAUNCH_DRIVER_DRIVER_H

#include "llvm/ADT/ArrayRef.h"

namespace clang::cuda_launch {

/// Does what the command line \p Arguments asks, and returns the exit code. The
/// checks must have been registered. Workers are forked, so the process must
/// have no other thread.
int runDriver(llvm::ArrayRef<const char *> Arguments);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_DRIVER_DRIVER_H
