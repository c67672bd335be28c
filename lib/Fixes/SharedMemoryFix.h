//===- SharedMemoryFix.h - Edits of a launch's shared memory --------------===//

#ifndef CUDA_LAUNCH_FIXES_SHAREDMEMORYFIX_H
#define CUDA_LAUNCH_FIXES_SHAREDMEMORYFIX_H

#include "Fixes/ErrorCheckWriter.h"

namespace clang::cuda_launch {

/// Calls cudaFuncSetAttribute for the kernel just before the launch.
std::optional<ProposedFix> addOptIn(const ErrorCheckWriter &Writer,
                                    const Launch &L, FixProof Proof);

/// Multiplies the size by that of the elements which \p A uses, if the size is
/// a count of them, and the product is enough and at most \p MaxBytes.
std::optional<ProposedFix> scaleToBytes(const Launch &L, const Access &A,
                                        Integer MaxBytes, FixProof Proof);

std::optional<ProposedFix> dropSharedArgument(const Launch &L, FixProof Proof);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_FIXES_SHAREDMEMORYFIX_H
