//===- LaunchFacts.h - The results that several finders need --------------===//

#ifndef CUDA_LAUNCH_FAULTS_LAUNCHFACTS_H
#define CUDA_LAUNCH_FAULTS_LAUNCHFACTS_H

#include "Faults/Bounds.h"
#include "Faults/Cooperation.h"
#include "Faults/Coverage.h"

namespace clang::cuda_launch {

/// A launch and its kernel, with the results that several checks need. Each has
/// a budget of its own, so it does not matter which check asks first.
class LaunchFacts : public KernelView {
public:
  using KernelView::KernelView;

  const CoverageReport &coverage() const;
  const BoundsReport &bounds() const;
  const CooperationReport &cooperation() const;
  /// Whether it is proved that no run has the launch accepted.
  bool neverRuns() const;

private:
  mutable std::optional<CoverageReport> Coverage;
  mutable std::optional<BoundsReport> Bounds;
  mutable std::optional<CooperationReport> Cooperation;
  mutable std::optional<bool> NeverRuns;
};

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_FAULTS_LAUNCHFACTS_H
