//===- SharedMemoryFix.h - Edits of a launch's shared memory --------------===//

#ifndef CUDA_LAUNCH_FIXES_SHAREDMEMORYFIX_H
#define CUDA_LAUNCH_FIXES_SHAREDMEMORYFIX_H

#include "Fixes/ErrorChecks/ErrorCheckWriter.h"

namespace clang::cuda_launch {

/// Calls cudaFuncSetAttribute for the kernel just before the launch.
std::optional<ProposedFix> addOptIn(const ErrorCheckWriter &Writer,
                                    const Launch &L, FixProof Proof);

/// Multiplies the size by that of the elements which \p A uses, if the size is
/// a count of them, and the product is enough and needs no opt-in.
std::optional<ProposedFix> scaleToBytes(const KernelView &View, const Access &A,
                                        FixProof Proof);

std::optional<ProposedFix> dropSharedArgument(const Launch &L, FixProof Proof);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_FIXES_SHAREDMEMORYFIX_H
