//===- MissCause.h - Why no thread reaches an item ------------------------===//

#ifndef CUDA_LAUNCH_FAULTS_MISSCAUSE_H
#define CUDA_LAUNCH_FAULTS_MISSCAUSE_H

#include "Faults/Coverage.h"

namespace clang::cuda_launch {

enum class MissCause {
  /// The kernel takes whole vectors only.
  WholeVectors,
  /// Each thread's or block's share is rounded down.
  RoundedShares,
  /// The start and the step of a loop leave items out.
  SkippingLoop,
  /// The guard tests a size of the launch in place of the items.
  GuardOnLaunchSize,
  SmallBlock,
  /// The grid is at its cap.
  CappedGrid,
  RoundedDownGrid,
  /// The grid is computed for fewer items, or for more to a block.
  GridForOtherItems,
  /// The grid is not computed from anything.
  FixedGrid,
};

MissCause causeOf(const KernelView &View, const MissedItem &Missed);

/// Whether the launcher and its kernel disagree, whatever the callers pass.
bool isContradiction(const KernelView &View, const MissedItem &Missed);

/// Whether the item is among those that the grid's division leaves over.
bool isLeftOver(const KernelView &View, const MissedItem &Missed);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_FAULTS_MISSCAUSE_H
