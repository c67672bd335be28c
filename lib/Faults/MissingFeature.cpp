//===- MissingFeature.cpp - A kernel needs what a target lacks ------------===//

#include "Faults/MissingFeature.h"

namespace clang::cuda_launch {

SmallVector<FeatureUse> featuresUsedBy(const KernelView &View) {
  const Launch &L = View.L;
  SmallVector<FeatureUse> Uses(View.Kernel.all<FeatureUse>());
  if (L.IsCooperative)
    Uses.push_back({Feature::CooperativeLaunch, L.Site, /*Reached=*/nullptr});
  // Under a test of __CUDA_ARCH__, old targets may not compile the launch.
  if (L.IsOnDevice && !View.File.arch().firstIn(L.launcher()).isValid())
    Uses.push_back({Feature::DeviceLaunch, L.Site, /*Reached=*/nullptr});
  return Uses;
}

bool areOnEveryTarget(ArrayRef<FeatureUse> Uses) {
  return llvm::all_of(Uses, [](const FeatureUse &Use) {
    return oldestTargetInUse().has(Use.Needed);
  });
}

FaultSearch<MissingFeature>
findMissingFeature(const KernelView &View, ArrayRef<FeatureUse> Uses,
                   ArrayRef<const Target *> Targets) {
  WorstCase Worst;
  Worst.doubtUnless(View.Kernel.isComplete() && !View.Kernel.HidesFeatures);
  for (const FeatureUse &Use : Uses)
    for (const Target *T : Targets)
      if (!T->has(Use.Needed) &&
          Worst.note(runsOn(View.File, View.L, *T, Use.Reached)).happens())
        return MissingFeature{Use, T};
  return Worst;
}

ScenarioResult runsOn(FileAnalysis &File, const Launch &L, const Target &On,
                      const Path *InKernel) {
  Scenario Question(File, L);
  Question.on(On, /*OthersDiffer=*/true).where(InKernel);
  return (InKernel ? Question.running() : Question).solve();
}

} // namespace clang::cuda_launch
