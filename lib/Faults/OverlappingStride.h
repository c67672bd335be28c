//===- OverlappingStride.h - A stride loop whose threads collide ----------===//

#ifndef CUDA_LAUNCH_FAULTS_OVERLAPPINGSTRIDE_H
#define CUDA_LAUNCH_FAULTS_OVERLAPPINGSTRIDE_H

#include "Query/KernelView.h"

namespace clang::cuda_launch {

/// A stride loop that steps onto items which other threads also update, as
/// "i += blockDim.x" does under a grid of several blocks.
struct OverlappingStride : ScenarioResult {
  const Access *Where = nullptr;
  const LoopIncrement *Loop = nullptr;
};

std::optional<OverlappingStride> findOverlappingStride(const KernelView &View);

/// Whether a loop that starts at the thread's position in the grid steps by
/// something other than the grid's threads.
bool hasShortStride(const KernelView &View);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_FAULTS_OVERLAPPINGSTRIDE_H
