//===- SwapFix.h - Puts sizes the other way round -------------------------===//

#ifndef CUDA_LAUNCH_FIXES_SWAPFIX_H
#define CUDA_LAUNCH_FIXES_SWAPFIX_H

#include "Fixes/Framework/FixProof.h"

namespace clang::cuda_launch {

// Every launch that a swap changes must go wrong as it is, or be rejected.

std::optional<ProposedFix> swapGridAndBlock(const Launch &L, FixProof Proof);
std::optional<ProposedFix> swapBlockAxes(const KernelView &View,
                                         FixProof Proof);
std::optional<ProposedFix> swapGridAxes(const KernelView &View, FixProof Proof);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_FIXES_SWAPFIX_H
