//===- MissCause.cpp - Why no thread reaches an item ----------------------===//

#include "Faults/MissCause.h"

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

} // namespace clang::cuda_launch
