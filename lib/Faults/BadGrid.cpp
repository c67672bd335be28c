//===- BadGrid.cpp - A grid that is rejected or cut short -----------------===//

#include "Faults/BadGrid.h"
#include "Assumptions/Assumptions.h"
#include "Faults/Amounts.h"

namespace clang::cuda_launch {

using sym::SymbolKind;

/// A run with too few items for one block on \p Axis, where the grid is rounded
/// down from just the bound that the kernel's stride loop goes up to.
static ScenarioResult findTooFewItems(const KernelView &View, unsigned Axis) {
  const std::optional<Extent> &Of = View.Extents[Axis];
  auto LoopsOverItems = [&](const Comparison &C) {
    return C.Left->Value->has(SymbolKind::Iteration) &&
           sym::mentions(C.Left->Value, View.File.device().blockIndex(Axis)) &&
           View.expand(C.Right) == View.expand(Of->Items);
  };
  if (!Of || Of->RoundsUp || !Of->PerBlock->Value->isConstant() ||
      llvm::none_of(View.Kernel.all<Comparison>(), LoopsOverItems))
    return {};
  sym::TermContext &Terms = View.File.terms();
  return Scenario(View.File, View.L)
      .where(Terms.isZero(View.L.Grid[Axis]->Value))
      .where(Terms.exceeds(Of->Items->Value, 0))
      .solve();
}

/// A size that is only handed through is the callers' to get right, so it takes
/// an expected run to blame the launch.
static Occurrence thresholdFor(NumberRef Size, Occurrence Threshold) {
  return Size->Kind == Number::Step::Leaf ? Occurrence::Expected : Threshold;
}

FaultSearch<BadGrid> findBadGrid(const KernelView &View,
                                 ArrayRef<const Target *> Targets,
                                 Occurrence Threshold) {
  FileAnalysis &File = View.File;
  const Launch &L = View.L;
  WorstCase Worst;
  for (unsigned Axis : Axes) {
    NumberRef Size = L.Grid[Axis];
    if (Truncation Cut = Worst.note(findTruncation(File, L, Size));
        Cut.isExpected())
      return TruncatedAxis{Cut, Axis};
    Excess Over = findExcess(File, L, signedValueOf(Size), Targets,
                             [&](const Target &T) { return T.MaxGrid[Axis]; });
    Occurrence Least = Over.Limit < assumed::UnreachableBlocks
                           ? thresholdFor(Size, Threshold)
                           : Occurrence::Expected;
    if (Worst.note(Over).Occurs >= Least)
      return OverlongAxis{Over, Axis};
  }
  for (unsigned Axis : Axes) {
    ScenarioResult Empty = findTooFewItems(View, Axis);
    if (!Empty.isExpected())
      Empty = findEmptiness(File, L, L.Grid[Axis]);
    if (Worst.note(Empty).Occurs >= thresholdFor(L.Grid[Axis], Threshold))
      return EmptyAxis{Empty, Axis};
  }
  return Worst;
}

} // namespace clang::cuda_launch
