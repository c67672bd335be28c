//===- UnknownSizes.h - Names in CudaSizes that match nothing -------------===//

#ifndef CUDA_LAUNCH_DRIVER_UNKNOWNSIZES_H
#define CUDA_LAUNCH_DRIVER_UNKNOWNSIZES_H

#include "Driver/Results/FileJob.h"
#include "Driver/Run/ProjectTree.h"

namespace clang::cuda_launch {

/// Warns of each name that no launcher of \p Jobs uses, unless a source that
/// was not analysed has it.
void warnOfUnknownSizes(llvm::ArrayRef<FileJob> Jobs, ProjectTrees &Trees);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_DRIVER_UNKNOWNSIZES_H
