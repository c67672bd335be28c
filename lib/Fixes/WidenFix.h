//===- WidenFix.h - Computes an index in 64 bits --------------------------===//

#ifndef CUDA_LAUNCH_FIXES_WIDENFIX_H
#define CUDA_LAUNCH_FIXES_WIDENFIX_H

#include "Faults/Overflow.h"
#include "Fixes/Framework/FixProof.h"

namespace clang::cuda_launch {

/// Widens the first factor of each product in the step. That is enough only if
/// the whole step is one expression, whose result is not narrowed again. A
/// value that fitted stays the same, so no launch needs to be asked.
std::optional<ProposedFix> widen(const Overflow &Found, FixProof Proof);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_FIXES_WIDENFIX_H
