//===- GuardFix.h - Adds or corrects a kernel's guard ---------------------===//

#ifndef CUDA_LAUNCH_FIXES_GUARDFIX_H
#define CUDA_LAUNCH_FIXES_GUARDFIX_H

#include "Faults/Bounds.h"
#include "Fixes/Framework/FixProof.h"

namespace clang::cuda_launch {

/// Adds the edits that keep the surplus threads from all of \p Faults. Returns
/// false if there are none that suit every launch of the kernel.
bool fixGuards(const KernelView &View, ArrayRef<BoundsFault> Faults,
               FixProof &Proof);

/// The same as a fix of its own.
std::optional<ProposedFix> proposeGuards(const KernelView &View,
                                         ArrayRef<BoundsFault> Faults,
                                         FixProof Proof);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_FIXES_GUARDFIX_H
