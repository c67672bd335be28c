//===- ArchFeatureCheck.cpp - A kernel needs what a target lacks ----------===//

#include "Checks/Framework/LaunchCheck.h"
#include "Checks/Framework/Wording.h"

namespace clang::cuda_launch {

namespace {

class ArchFeatureCheck : public LaunchCheck {
public:
  using LaunchCheck::LaunchCheck;

private:
  CheckResult judge(const LaunchFacts &Facts) override {
    const Launch &L = Facts.L;

    SmallVector<FeatureUse> Uses(Facts.Kernel.all<FeatureUse>());
    if (L.IsCooperative)
      Uses.push_back({Feature::CooperativeLaunch, L.Site, nullptr});
    if (L.IsOnDevice && !file().arch().firstIn(L.launcher()).isValid())
      Uses.push_back({Feature::DeviceLaunch, L.Site, nullptr});

    if (!Facts.Kernel.isComplete() && Uses.empty())
      return CheckResult::unknown(Facts.Kernel.WhyIncomplete);
    // With no target, only what every GPU in use has is known to be there.
    if (targets().empty() && llvm::any_of(Uses, [](const FeatureUse &Use) {
          return !oldestTargetInUse().has(Use.Needed);
        }))
      return CheckResult::unknown("no target is configured");

    Occurrence Worst = Facts.Kernel.isComplete() && !Facts.Kernel.HidesFeatures
                           ? Occurrence::Impossible
                           : Occurrence::Unknown;
    for (const FeatureUse &Use : Uses) {
      for (const Target *T : targets()) {
        ScenarioResult Runs = T->has(Use.Needed)
                                  ? ScenarioResult::impossible()
                                  : runsOn(file(), L, *T, Use.Reached);
        if (Runs.happens())
          return describeUse(L, Use, *T);
        Worst = std::max(Worst, Runs.Occurs);
      }
    }
    return silence(Worst, "the targets have all that the kernel uses",
                   !Facts.Kernel.isComplete() ? Facts.Kernel.WhyIncomplete
                   : Facts.Kernel.HidesFeatures
                       ? "the kernel runs code whose needs are not known"
                       : "the code may test the device first");
  }

  static Finding describeUse(const Launch &L, const FeatureUse &Use,
                             const Target &Lacking) {
    Finding Found(Use.Source->getBeginLoc(),
                  describe(Use.Needed) + " needs " +
                      firstTargetWith(Use.Needed).name() +
                      ", and the code is built for " + Lacking.name());
    Found.DependsOnCallers = true;
    if (Use.Source != L.Site)
      Found.note(L.Place->getBeginLoc(), kernelName(L) + " is launched here");
    return Found;
  }
};

} // namespace

DEFINE_CHECK(ArchFeature)

} // namespace clang::cuda_launch
