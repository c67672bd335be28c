//===- Bounds.h - Accesses beyond the data --------------------------------===//

#ifndef CUDA_LAUNCH_FAULTS_BOUNDS_H
#define CUDA_LAUNCH_FAULTS_BOUNDS_H

#include "Faults/AxisGuard.h"
#include "Faults/Doubt.h"

namespace clang::cuda_launch {

struct BoundsFault {
  enum Kind {
    PastAllocation,
    BeforeAllocation,
    /// Beyond what the grid was rounded up from.
    PastItems,
    /// On the element of a thread in the next row.
    IntoNextRow,
  };
  BoundsFault(Kind What, const Access &A, sym::Witness Example,
              ArrayRef<AxisGuard> Guards = {})
      : What(What), Where(&A), Example(std::move(Example)), Guards(Guards) {}

  Kind What;
  const Access *Where;
  sym::Witness Example;
  SmallVector<AxisGuard, 2> Guards;

  /// The axis whose surplus threads make the access, or null if none do.
  const AxisGuard *culprit() const;
  bool leavesAllocation() const {
    return What == PastAllocation || What == BeforeAllocation;
  }
};

struct BoundsReport {
  /// In the order in which the kernel makes the accesses.
  SmallVector<BoundsFault, 0> Faults;
  /// Why there may be more, if there may.
  std::optional<Doubt> Unproved;
};

/// Every access that may go beyond the data, other than in shared memory. Where
/// an allocation is out of sight, the amount that the grid was rounded up from
/// bounds the thread's coordinate.
///
/// A fix must cause none of these. To warn takes more: see findStrayAccess.
BoundsReport checkBounds(const KernelView &View);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_FAULTS_BOUNDS_H
