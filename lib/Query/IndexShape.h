//===- IndexShape.h - Strides and axes in a kernel's indices --------------===//

#ifndef CUDA_LAUNCH_QUERY_INDEXSHAPE_H
#define CUDA_LAUNCH_QUERY_INDEXSHAPE_H

#include "Query/KernelView.h"

namespace clang::cuda_launch {

/// A stride loop that steps onto items which other threads also update.
struct Overlap : ScenarioResult {
  const Access *Where = nullptr;
  const LoopIncrement *Loop = nullptr;
};
std::optional<Overlap> findOverlappingStride(const KernelView &View);
/// Whether a loop could be one, for all that its step shows.
bool hasShortStride(const KernelView &View);

/// A run with too few items for one block on \p Axis, where the grid is rounded
/// down from just the bound that the kernel's stride loop goes up to.
ScenarioResult findTooFewItems(const KernelView &View, unsigned Axis);

/// A product such as blockIdx.y * blockDim.x in the index of \p A, to which
/// threadIdx.y is added and where the two sizes differ; or null.
NumberRef findMixedAxes(const KernelView &View, const Access &A, unsigned Axis);

/// The length of a row, if \p A walks along rows on \p Axis.
std::optional<sym::Polynomial> rowLength(const KernelView &View,
                                         const Access &A, unsigned Axis);

/// The bound that the kernel holds its position on \p Axis to: by a guard, or
/// else by the length that its index gives a row.
std::optional<sym::Polynomial> kernelExtent(const KernelView &View,
                                            unsigned Axis);

/// Whether a loop's step is computed from the built-in variable \p By.
bool hasLoopStepping(const Trace &Kernel, Builtin By);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_QUERY_INDEXSHAPE_H
