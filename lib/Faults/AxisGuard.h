//===- AxisGuard.h - How an access is kept from surplus threads -----------===//

#ifndef CUDA_LAUNCH_FAULTS_AXISGUARD_H
#define CUDA_LAUNCH_FAULTS_AXISGUARD_H

#include "Query/KernelView.h"

namespace clang::cuda_launch {

/// How an access is protected from the surplus threads of one axis.
struct AxisGuard {
  enum Kind {
    /// No test keeps them out.
    Missing,
    /// "i < n".
    Present,
    /// The right test, but another will do as well: "x < w || y < h".
    Alternative,
    /// "i <= n".
    OffByOne,
    /// "x < h", where the grid's x is computed for w.
    WrongExtent,
    /// Only an index that combines several axes is tested: "y * w + x < w * h".
    Flattened,
    /// Tested in a way that may be deliberate.
    Unclear,
  };
  Kind State = Missing;
  unsigned Axis = 0;
  /// What the grid is rounded up from.
  NumberRef Items = nullptr;
  Coordinate Position;
  /// The test that decides the state, or null.
  const Comparison *Test = nullptr;
  /// Whether a thread beyond the items makes the access.
  ScenarioResult Surplus;

  /// Whether there is a test, and it only has to be changed.
  bool hasWrongTest() const {
    return State == OffByOne || State == WrongExtent;
  }
};

/// How \p A is guarded on each axis whose grid is rounded up.
SmallVector<AxisGuard, 2> findAxisGuards(const KernelView &View,
                                         const Access &A);

/// For a grid that is not rounded up from anything: the allocation tells how
/// many items there are, if the access simply walks along it.
std::optional<AxisGuard> findGuardByAllocation(const KernelView &View,
                                               const Access &A);

/// A guard "x <= width" on an index "y * width + x", which is wrong whatever
/// the grid was computed from.
std::optional<AxisGuard> findGuardPastRow(const KernelView &View,
                                          const Access &A);

/// Whether the kernel compares its position on \p Axis with the items of \p Of
/// anywhere. If \p Also is given, it must hold for the comparison.
bool isTestedAgainst(const KernelView &View, unsigned Axis, const Extent &Of,
                     llvm::function_ref<bool(const Comparison &)> Also = {});

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_FAULTS_AXISGUARD_H
