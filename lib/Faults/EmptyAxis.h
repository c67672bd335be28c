//===- EmptyAxis.h - A grid or a block with nothing along an axis ---------===//

#ifndef CUDA_LAUNCH_FAULTS_EMPTYAXIS_H
#define CUDA_LAUNCH_FAULTS_EMPTYAXIS_H

#include "Query/Scenario.h"

namespace clang::cuda_launch {

struct EmptyAxis : ScenarioResult {
  unsigned Axis = 0;
};

/// Whether \p Size can be zero or negative. If that takes an input of zero, it
/// is Unexpected where a test lets zero in, and else Unknown.
ScenarioResult findEmptiness(FileAnalysis &File, const Launch &L,
                             NumberRef Size);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_FAULTS_EMPTYAXIS_H
