//===- RoundUpFix.h - Rounds a grid's division up -------------------------===//

#ifndef CUDA_LAUNCH_FIXES_ROUNDUPFIX_H
#define CUDA_LAUNCH_FIXES_ROUNDUPFIX_H

#include "Fixes/Framework/FixProof.h"

namespace clang::cuda_launch {

/// Rounds up the division that gives the grid of \p Faulty on \p Axis, and adds
/// the guard that the extra block needs.
std::optional<ProposedFix> roundUp(const Launch &Faulty, unsigned Axis,
                                   FixProof Proof);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_FIXES_ROUNDUPFIX_H
