//===- Bounds.h - Accesses beyond the data --------------------------------===//

#ifndef CUDA_LAUNCH_FAULTS_BOUNDS_H
#define CUDA_LAUNCH_FAULTS_BOUNDS_H

#include "Query/KernelView.h"

namespace clang::cuda_launch {

/// An access outside an allocation whose size is in sight.
ScenarioResult findOverrun(const KernelView &View, const Access &A,
                           ArrayRef<Term> AddedGuards = {});

/// Whether the size of what \p A accesses can be compared with its index.
bool isAllocationInSight(const KernelView &View, const Access &A);

/// How an access is protected from the surplus threads of one axis.
struct AxisGuard {
  enum Kind {
    Missing,
    Present,
    /// The right test, but joined to another so that either will do.
    Alternative,
    OffByOne,
    WrongExtent,
    /// Only an index that combines several axes is tested.
    Flattened,
    /// Tested in a way that may be deliberate.
    Unclear,
  };
  Kind State = Missing;
  unsigned Axis = 0;
  NumberRef Items = nullptr;
  Coordinate Position;
  const Comparison *Test = nullptr;
  /// Whether a thread beyond the items makes the access.
  ScenarioResult Surplus;
};

struct BoundsFault {
  enum Kind {
    PastAllocation,
    BeforeAllocation,
    /// Beyond what the grid was rounded up from.
    PastItems,
    /// On the element of a thread in the next row.
    IntoNextRow,
  };
  Kind What = PastItems;
  const Access *Where = nullptr;
  sym::Witness Example;
  SmallVector<AxisGuard, 2> Guards;

  /// The axis whose surplus threads make the access, or null if none do.
  const AxisGuard *culprit() const;
};

struct BoundsReport {
  /// In the order in which the kernel makes the accesses.
  SmallVector<BoundsFault, 0> Faults;
  /// Why there may be more; empty if there are none.
  std::string Doubt;
};

/// For all but shared memory. Where an allocation is out of sight, the amount
/// that the grid was rounded up from bounds the thread's coordinate.
BoundsReport checkBounds(const KernelView &View);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_FAULTS_BOUNDS_H
