//===- UnorderedWork.h - A launch that races with other work --------------===//

#ifndef CUDA_LAUNCH_FAULTS_UNORDEREDWORK_H
#define CUDA_LAUNCH_FAULTS_UNORDEREDWORK_H

#include "Query/KernelView.h"
#include "Query/StreamOrder.h"

namespace clang::cuda_launch {

/// The launch and other work use one byte, and neither waits for the other.
struct UnorderedWork : ScenarioResult {
  const Access *Own = nullptr;
  HostWork Other = {};
  bool OtherWrites = false;
  bool IsOtherEarlier = false;
  /// If the other is the host's use of a copy of the kernel's result, that
  /// copy.
  const StreamStep *Through = nullptr;
};

/// Impossible only if all of the program's work is on the default stream.
UnorderedWork findUnorderedWork(const KernelView &View);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_FAULTS_UNORDEREDWORK_H
