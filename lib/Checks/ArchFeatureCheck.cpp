//===- ArchFeatureCheck.cpp - A kernel needs what a target lacks ----------===//

#include "Checks/Framework/Wording.h"
#include "Checks/Registry.h"
#include "Faults/MissingFeature.h"

namespace clang::cuda_launch {

static Finding describe(const Launch &L, const MissingFeature &Missing) {
  const FeatureUse &Use = Missing.Use;
  Finding Found(Use.Source, describe(Use.Needed) + " needs " +
                                firstTargetWith(Use.Needed).name() +
                                ", and the code is built for " +
                                Missing.Lacking->name());
  Found.DependsOnCallers = true;
  if (Use.Source != L.Site)
    Found.note(L.Place, kernelName(L) + " is launched here");
  return Found;
}

static StringRef whyUnknown(const Trace &Kernel) {
  if (!Kernel.isComplete())
    return Kernel.WhyIncomplete;
  return Kernel.HidesFeatures ? "the kernel runs code whose needs are not known"
                              : "the code may test the device first";
}

namespace {

class ArchFeatureCheck : public LaunchCheck {
public:
  using LaunchCheck::LaunchCheck;

private:
  CheckResult judge(const LaunchFacts &Facts) override {
    SmallVector<FeatureUse> Uses = featuresUsedBy(Facts);
    if (targets().empty() && !areOnEveryTarget(Uses))
      return CheckResult::unknown("no target is configured");
    FaultSearch<MissingFeature> Search =
        findMissingFeature(Facts, Uses, targets());
    if (!Search.Fault)
      return safeOrUnknown(Search.Worst,
                           "the targets have all that the kernel uses",
                           whyUnknown(Facts.Kernel));
    return describe(Facts.L, *Search.Fault);
  }
};

} // namespace

DEFINE_CHECK(ArchFeature)

} // namespace clang::cuda_launch
