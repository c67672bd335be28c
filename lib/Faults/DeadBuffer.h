//===- DeadBuffer.h - A kernel uses freed memory, or a null pointer -------===//

#ifndef CUDA_LAUNCH_FAULTS_DEADBUFFER_H
#define CUDA_LAUNCH_FAULTS_DEADBUFFER_H

#include "Query/KernelView.h"

namespace clang::cuda_launch {

struct DeadBuffer : ScenarioResult {
  const Access *Use = nullptr;
  /// The runs in which the buffer is freed or null.
  Term IsDead = nullptr;
  /// Null if the pointer is null.
  const ConditionalMark *Freed = nullptr;
};

/// It is Unexpected if callers may keep it from happening, as by passing a
/// null pointer only together with a flag that says so.
DeadBuffer findDeadBuffer(const KernelView &View);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_FAULTS_DEADBUFFER_H
