//===- BlockFix.h - A legal block that covers the same data ---------------===//

#ifndef CUDA_LAUNCH_FIXES_BLOCKFIX_H
#define CUDA_LAUNCH_FIXES_BLOCKFIX_H

#include "Fixes/FixProof.h"

namespace clang::cuda_launch {

/// Shrinks the block to \p MaxThreads and \p MaxAxes, if every launch that this
/// changes is shown to cover the same data afterwards.
std::optional<ProposedFix> shrinkBlock(const Launch &L, Integer MaxThreads,
                                       const std::array<int64_t, 3> &MaxAxes,
                                       FixProof Proof);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_FIXES_BLOCKFIX_H
