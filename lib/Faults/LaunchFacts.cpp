//===- LaunchFacts.cpp - The results that several finders need ------------===//

#include "Faults/LaunchFacts.h"

namespace clang::cuda_launch {

/// Fills \p Known on first use, from the budget for \p Purpose.
template <typename Report>
static const Report &once(std::optional<Report> &Known, const KernelView &View,
                          StringRef Purpose,
                          Report (*Check)(const KernelView &)) {
  if (Known)
    return *Known;
  Budgets::Charge Own(View.File.budgets(), Purpose, View.L);
  Known = Check(View);
  if (StringRef Limit = View.File.budgets().limitReached(View.L);
      Known->Unproved && !Limit.empty())
    Known->Unproved = Doubt::gaveUp(Limit);
  return *Known;
}

const CoverageReport &LaunchFacts::coverage() const {
  return once(Coverage, *this, "coverage", checkCoverage);
}

const BoundsReport &LaunchFacts::bounds() const {
  return once(Bounds, *this, "bounds", checkBounds);
}

const CooperationReport &LaunchFacts::cooperation() const {
  if (!Cooperation) {
    Budgets::Charge Own(File.budgets(), "cooperation", L);
    Cooperation = checkCooperation(*this);
  }
  return *Cooperation;
}

bool LaunchFacts::neverRuns() const {
  if (!NeverRuns) {
    Budgets::Charge Own(File.budgets(), "running", L);
    NeverRuns = Scenario(File, L).running().isRefuted();
  }
  return *NeverRuns;
}

} // namespace clang::cuda_launch
