//===- AxisMismatch.h - The launch and the kernel use other axes ----------===//

#ifndef CUDA_LAUNCH_FAULTS_AXISMISMATCH_H
#define CUDA_LAUNCH_FAULTS_AXISMISMATCH_H

#include "Faults/LaunchFacts.h"
#include <variant>

namespace clang::cuda_launch {

/// An index such as "blockIdx.y * blockDim.x + threadIdx.y".
struct MixedAxes : ScenarioResult {
  unsigned Axis = 0;
  NumberRef Product = nullptr;
  /// The factor that is the block's size on another axis.
  NumberRef WrongSize = nullptr;
};

/// The launch has an axis whose index the kernel never reads.
struct IgnoredAxis : ScenarioResult {
  /// Either ThreadIdx or BlockIdx.
  Builtin Index = Builtin::ThreadIdx;
  unsigned Axis = 0;
  NumberRef Size = nullptr;
  /// A store that all the threads along it make.
  const Access *Repeated = nullptr;
  /// Whether the launcher itself gives the axis its size.
  bool IsContradiction = false;
};

/// The kernel has items along an axis that the block lacks.
struct MissingAxis : MissedItem {
  bool IsInGrid = false;
};

using AxisMismatch = std::variant<MixedAxes, IgnoredAxis, MissingAxis>;

std::optional<AxisMismatch> findAxisMismatch(const LaunchFacts &Facts);

/// Whether the kernel reads just the axes that are launched, and mixes none.
bool axesAgree(const KernelView &View);

/// A run in which the stride of \p A between blocks skips items or repeats
/// them.
ScenarioResult findHarmOfStride(const KernelView &View,
                                const CoverageReport &Coverage, const Access &A,
                                unsigned Axis);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_FAULTS_AXISMISMATCH_H
