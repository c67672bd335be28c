//===- DroppedStream.h - A launch that leaves its caller's stream ---------===//

#ifndef CUDA_LAUNCH_FAULTS_DROPPEDSTREAM_H
#define CUDA_LAUNCH_FAULTS_DROPPEDSTREAM_H

#include "Query/KernelView.h"

namespace clang::cuda_launch {

/// The launch is on the default stream, while the work around it is queued on
/// one that need not wait for that.
struct DroppedStream : ScenarioResult {
  /// The parameter that is that stream. Null if it is PyTorch's current one.
  const ParmVarDecl *Parameter = nullptr;
};

std::optional<DroppedStream> findDroppedStream(const KernelView &View);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_FAULTS_DROPPEDSTREAM_H
