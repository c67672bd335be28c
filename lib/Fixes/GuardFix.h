//===- GuardFix.h - Adds or corrects a kernel's guard ---------------------===//

#ifndef CUDA_LAUNCH_FIXES_GUARDFIX_H
#define CUDA_LAUNCH_FIXES_GUARDFIX_H

#include "Faults/Bounds.h"
#include "Fixes/FixProof.h"

namespace clang::cuda_launch {

/// Adds the edits that keep the surplus threads from all of \p Faults. Returns
/// false if there are none that suit every launch of the kernel.
bool fixGuards(const KernelView &View, ArrayRef<BoundsFault> Faults,
               FixProof &Proof);

/// The kernel's own name for the coordinate, or null.
const VarDecl *variableFor(const KernelView &View, const Coordinate &Position);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_FIXES_GUARDFIX_H
