//===- AbandonedStride.h - A stride loop that a thread leaves too soon ----===//

#ifndef CUDA_LAUNCH_FAULTS_ABANDONEDSTRIDE_H
#define CUDA_LAUNCH_FAULTS_ABANDONEDSTRIDE_H

#include "Query/KernelView.h"
#include <optional>

namespace clang::cuda_launch {

/// A thread that returns or breaks at one item of a stride loop, where it
/// should only skip that one. Its later items are left undone.
struct AbandonedStride : ScenarioResult {
  const Access *Where = nullptr;
  const LoopIncrement *Loop = nullptr;
  /// The item at which it leaves, and its next.
  Term Last = nullptr;
  Term Missed = nullptr;
  /// The test that sends it away, or null.
  const Comparison *Test = nullptr;
};

std::optional<AbandonedStride> findAbandonedStride(const KernelView &View);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_FAULTS_ABANDONEDSTRIDE_H
