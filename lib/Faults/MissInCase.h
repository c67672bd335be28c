//===- MissInCase.h - Data that is missed for one choice of the grid ------===//

#ifndef CUDA_LAUNCH_FAULTS_MISSINCASE_H
#define CUDA_LAUNCH_FAULTS_MISSINCASE_H

#include "Faults/Coverage.h"
#include "Query/LaunchCases.h"
#include <memory>
#include <optional>

namespace clang::cuda_launch {

struct MissInCase {
  std::shared_ptr<const LaunchCase> Case;
  MissedItem Missed;
};

/// Tries each outcome of a choice that the inputs make, since what is not known
/// about one outcome hides the others from checkCoverage.
std::optional<MissInCase> findMissInCase(const KernelView &View);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_FAULTS_MISSINCASE_H
