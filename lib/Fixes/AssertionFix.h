//===- AssertionFix.h - Asserts that an input stays below a ceiling -------===//

#ifndef CUDA_LAUNCH_FIXES_ASSERTIONFIX_H
#define CUDA_LAUNCH_FIXES_ASSERTIONFIX_H

#include "Faults/Ceiling.h"
#include "Fixes/Framework/FixProof.h"

namespace clang::cuda_launch {

/// Adds the project's own assertion before the launch. Nothing if the sizes
/// have no names there, or if no simple bound on them is enough.
std::optional<ProposedFix> assertBelow(const KernelView &View,
                                       const Ceiling &Found, FixProof Proof);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_FIXES_ASSERTIONFIX_H
