//===- CeilingReach.h - Whether real data gets to a ceiling ---------------===//

#ifndef CUDA_LAUNCH_FAULTS_CEILINGREACH_H
#define CUDA_LAUNCH_FAULTS_CEILINGREACH_H

#include "Faults/Ceiling.h"

namespace clang::cuda_launch {

/// Whether data as people have it gets to \p Found, through any callers that
/// its launcher has.
bool isReachable(const KernelView &View, const Ceiling &Found);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_FAULTS_CEILINGREACH_H
