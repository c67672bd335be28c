//===- SharedMemoryFix.h - Edits of a launch's shared memory --------------===//

#ifndef CUDA_LAUNCH_LIB_CHECKS_SHAREDMEMORYFIX_H
#define CUDA_LAUNCH_LIB_CHECKS_SHAREDMEMORYFIX_H

#include "ErrorCheckWriter.h"
#include "cuda-launch/Analysis/KernelView.h"

namespace clang::cuda_launch {

/// Calls cudaFuncSetAttribute for the kernel just before the launch.
Fix addOptIn(ErrorCheckWriter &Writer, const KernelView &View);

/// Multiplies the size by that of the elements which \p A uses, if the size is
/// a count of them, and the product is enough and at most \p MaxBytes.
Fix scaleToBytes(const KernelView &View, const Access &A, Integer MaxBytes);

Fix dropSharedArgument(const KernelView &View);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_LIB_CHECKS_SHAREDMEMORYFIX_H
