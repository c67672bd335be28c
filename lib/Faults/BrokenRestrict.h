//===- BrokenRestrict.h - One buffer for two __restrict__ parameters ------===//

#ifndef CUDA_LAUNCH_FAULTS_BROKENRESTRICT_H
#define CUDA_LAUNCH_FAULTS_BROKENRESTRICT_H

#include "Query/KernelView.h"

namespace clang::cuda_launch {

/// Two __restrict__ parameters through which the same bytes are reached.
struct BrokenRestrict : ScenarioResult {
  const ParmVarDecl *Written = nullptr;
  const ParmVarDecl *Other = nullptr;
  const Access *Write = nullptr;
};
BrokenRestrict findBrokenRestrict(const KernelView &View);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_FAULTS_BROKENRESTRICT_H
