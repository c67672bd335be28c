//===- LaunchCounts.h - Sums up the verdicts on launches ------------------===//

#ifndef CUDA_LAUNCH_DRIVER_REPORT_LAUNCHCOUNTS_H
#define CUDA_LAUNCH_DRIVER_REPORT_LAUNCHCOUNTS_H

#include "Driver/Report/Report.h"

namespace clang::cuda_launch {

/// All the ways in which one place in the source launches a kernel.
struct SiteSummary {
  llvm::ArrayRef<LaunchReport> Ways;
  Verdict Worst = Verdict::Safe;
  /// The first of the ways with that verdict.
  const LaunchReport *Example = nullptr;
  /// For each check that gives that verdict, the first time that it does.
  std::vector<const CheckVerdict *> WorstVerdicts = {};
};

std::vector<SiteSummary> summarizeSites(const Report &Results);

/// Counts of sites. One that was not looked at is unknown.
struct LaunchCounts {
  explicit LaunchCounts(const Report &Results);

  size_t Seen = 0;
  size_t Proved = 0;
  size_t Faulty = 0;
  size_t Unknown = 0;
  /// Why most of the unknown sites are, and how many.
  std::string CommonestReason;
  size_t WithThatReason = 0;
};

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_DRIVER_REPORT_LAUNCHCOUNTS_H
