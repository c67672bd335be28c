//===- RunNvcc.h - Has nvcc compile a file --------------------------------===//

#ifndef CUDA_LAUNCH_DRIVER_RUN_RUNNVCC_H
#define CUDA_LAUNCH_DRIVER_RUN_RUNNVCC_H

#include "Compilation/NvccCommand.h"
#include "Driver/Results/WorkerOutput.h"
#include "Driver/Run/WorkerPool.h"

namespace clang::cuda_launch {

/// Runs \p Command on the files on disk, and keeps nothing that it writes. The
/// payload is what it printed. An error is one line.
llvm::Expected<WorkerOutput> runNvcc(const NvccCommand &Command,
                                     const WorkerLimits &Limits);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_DRIVER_RUN_RUNNVCC_H
