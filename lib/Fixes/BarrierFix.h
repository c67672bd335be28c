//===- BarrierFix.h - Puts a barrier between two threads that race --------===//

#ifndef CUDA_LAUNCH_FIXES_BARRIERFIX_H
#define CUDA_LAUNCH_FIXES_BARRIERFIX_H

#include "Faults/Cooperation.h"
#include "Fixes/Framework/FixProof.h"

namespace clang::cuda_launch {

/// Adds __syncthreads() where every thread of the block comes, if a few such
/// barriers leave no race.
std::optional<ProposedFix> addBarriers(const KernelView &View,
                                       const Replayed<SharedFault> &Found,
                                       FixProof Proof);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_FIXES_BARRIERFIX_H
