//===- BlockFix.h - A legal block that covers the same data ---------------===//

#ifndef CUDA_LAUNCH_FIXES_BLOCKFIX_H
#define CUDA_LAUNCH_FIXES_BLOCKFIX_H

#include "Faults/BadBlock.h"
#include "Fixes/Framework/FixProof.h"

namespace clang::cuda_launch {

/// Shrinks the block to \p Limits, if every launch that this
/// changes is shown to cover the same data afterwards.
std::optional<ProposedFix>
shrinkBlock(const Launch &L, const BlockLimits &Limits, FixProof Proof);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_FIXES_BLOCKFIX_H
