//===- CeilingFinding.h - Makes a finding of a ceiling --------------------===//

#ifndef CUDA_LAUNCH_CHECKS_FRAMEWORK_CEILINGFINDING_H
#define CUDA_LAUNCH_CHECKS_FRAMEWORK_CEILINGFINDING_H

#include "Checks/Framework/Finding.h"
#include "Faults/Ceiling.h"
#include "Fixes/Framework/FixContext.h"

namespace clang::cuda_launch {

/// Completes a check's \p Words for \p Found: with the memory that it takes,
/// and with the assertion that would state it.
Finding completeCeiling(const KernelView &View, const Ceiling &Found,
                        Finding Words, FixContext &Fixes);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_CHECKS_FRAMEWORK_CEILINGFINDING_H
