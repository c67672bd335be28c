//===- SwapFix.h - Puts sizes the other way round -------------------------===//

#ifndef CUDA_LAUNCH_FIXES_SWAPFIX_H
#define CUDA_LAUNCH_FIXES_SWAPFIX_H

#include "Faults/Bounds.h"
#include "Faults/Coverage.h"
#include "Fixes/FixProof.h"

namespace clang::cuda_launch {

/// A run in which the kernel misses data or goes beyond it. Every launch that a
/// swap changes must have one, or be rejected.
ScenarioResult findWrongData(const KernelView &View,
                             const CoverageReport &Coverage,
                             const BoundsReport &Bounds);
bool coversData(const KernelView &View);

/// What the grid is computed for, or else has a block for each of.
std::optional<Extent> itemsAlong(const KernelView &View, unsigned Axis);

std::optional<ProposedFix> swapGridAndBlock(const Launch &L, FixProof Proof);
std::optional<ProposedFix> swapBlockAxes(const KernelView &View,
                                         FixProof Proof);
std::optional<ProposedFix> swapGridAxes(const KernelView &View, FixProof Proof);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_FIXES_SWAPFIX_H
