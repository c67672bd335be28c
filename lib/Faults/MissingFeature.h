//===- MissingFeature.h - A kernel needs what a target lacks --------------===//

#ifndef CUDA_LAUNCH_FAULTS_MISSINGFEATURE_H
#define CUDA_LAUNCH_FAULTS_MISSINGFEATURE_H

#include "Faults/FaultSearch.h"
#include "Query/KernelView.h"

namespace clang::cuda_launch {

struct MissingFeature {
  FeatureUse Use;
  const Target *Lacking;
};

/// What the kernel uses, and what the launch itself does.
SmallVector<FeatureUse> featuresUsedBy(const KernelView &View);

/// Whether every GPU that is still in use has all of \p Uses.
bool areOnEveryTarget(ArrayRef<FeatureUse> Uses);

FaultSearch<MissingFeature>
findMissingFeature(const KernelView &View, ArrayRef<FeatureUse> Uses,
                   ArrayRef<const Target *> Targets);

/// A run on \p On that comes to the launch, and to \p InKernel in its kernel.
ScenarioResult runsOn(FileAnalysis &File, const Launch &L, const Target &On,
                      const Path *InKernel = nullptr);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_FAULTS_MISSINGFEATURE_H
