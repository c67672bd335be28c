//===- MissCause.cpp - Why no thread reaches an item ----------------------===//

#include "Faults/MissCause.h"
#include "llvm/Support/ErrorHandling.h"

namespace clang::cuda_launch {

bool isLeftOver(const KernelView &View, const MissedItem &Missed) {
  const std::optional<Extent> &Of = View.Extents[Missed.Axis];
  if (!Of || Of->RoundsUp ||
      View.expand(Of->Items) != View.expand(Missed.Items))
    return false;
  sym::TermContext &Terms = View.File.terms();
  return Missed.Example.satisfies(Terms.atMost(
      Terms.mul(Of->Quotient->Value, Of->PerBlock->Value), Missed.Item));
}

MissCause causeOf(const KernelView &View, const MissedItem &Missed) {
  if (Missed.What == MissedItem::VectorTail)
    return MissCause::WholeVectors;
  if (Missed.What == MissedItem::ChunkTail)
    return MissCause::RoundedShares;
  if (Missed.What == MissedItem::KeptOut)
    return MissCause::GuardOnLaunchSize;
  if (Missed.IsInStrideLoop)
    return MissCause::SkippingLoop;
  if (Missed.What == MissedItem::BeyondBlock && !isLeftOver(View, Missed))
    return MissCause::SmallBlock;
  const std::optional<Extent> &Of = View.Extents[Missed.Axis];
  if (!Of)
    return MissCause::FixedGrid;
  if (Of->Cap && Missed.Example.valueOf(Of->Cap->Value) ==
                     Missed.Example.valueOf(View.L.Grid[Missed.Axis]->Value))
    return MissCause::CappedGrid;
  return Of->RoundsUp ? MissCause::GridForOtherItems
                      : MissCause::RoundedDownGrid;
}

/// Whether the grid is computed for the kernel's items, and for more of them to
/// a block than the kernel takes.
static bool isGridForLargerBlocks(const KernelView &View,
                                  const MissedItem &Missed) {
  const std::optional<Extent> &Of = View.Extents[Missed.Axis];
  if (!Of || !Of->RoundsUp ||
      View.expand(Of->Items) != View.expand(Missed.Items))
    return false;
  sym::Polynomial Step =
      View.expand(Missed.Item)
          .coefficientOf(View.File.device().blockIndex(Missed.Axis));
  sym::Polynomial Meant = View.expand(Of->PerBlock);
  // Or the blocks are as far apart as they should be, and too small to fill
  // that.
  if (Missed.What == MissedItem::BeyondBlock)
    return Step == Meant && View.isShapedByLauncher();
  std::optional<sym::Polynomial> Times = Meant.dividedBy(Step);
  return (Meant - Step).value() > 0 || (Times && Times->value() > 1);
}

bool isContradiction(const KernelView &View, const MissedItem &Missed) {
  if (!Missed.isExpected())
    return false;
  switch (causeOf(View, Missed)) {
  case MissCause::GuardOnLaunchSize:
    return true;
  case MissCause::SkippingLoop:
    return View.isShapedByLauncher();
  case MissCause::SmallBlock:
  case MissCause::GridForOtherItems:
    return isGridForLargerBlocks(View, Missed);
  case MissCause::RoundedDownGrid:
    return View.Extents[Missed.Axis]->IdleCeiling != nullptr;
  case MissCause::WholeVectors:
  case MissCause::RoundedShares:
  case MissCause::CappedGrid:
  case MissCause::FixedGrid:
    return false;
  }
  llvm_unreachable("every cause is weighed");
}

} // namespace clang::cuda_launch
