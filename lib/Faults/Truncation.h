//===- Truncation.h - A size that loses bits on the host ------------------===//

#ifndef CUDA_LAUNCH_FAULTS_TRUNCATION_H
#define CUDA_LAUNCH_FAULTS_TRUNCATION_H

#include "Query/Scenario.h"

namespace clang::cuda_launch {

/// A step on the way to a size whose result does not fit its type.
struct Truncation : ScenarioResult {
  NumberRef Step = nullptr;
};

Truncation findTruncation(FileAnalysis &File, const Launch &L, NumberRef Size);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_FAULTS_TRUNCATION_H
