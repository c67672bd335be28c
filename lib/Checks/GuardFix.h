//===- GuardFix.h - Adds or corrects a kernel's guard ---------------------===//

#ifndef CUDA_LAUNCH_LIB_CHECKS_GUARDFIX_H
#define CUDA_LAUNCH_LIB_CHECKS_GUARDFIX_H

#include "Finding.h"
#include "cuda-launch/Analysis/Bounds.h"

namespace clang::cuda_launch {

/// The edits that keep the surplus threads from all of \p Faults. There are
/// none unless they also suit the kernel's other launches.
Fix fixGuards(const KernelView &View, ArrayRef<BoundsFault> Faults);

/// The kernel's own name for the coordinate, or null.
const VarDecl *variableFor(const KernelView &View, const Coordinate &Position);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_LIB_CHECKS_GUARDFIX_H
