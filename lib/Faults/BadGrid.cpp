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
  if (!Of || Of->RoundsUp || Of->PerBlock->Value->has(SymbolKind::Opaque) ||
      llvm::none_of(View.Kernel.all<Comparison>(), LoopsOverItems))
    return {};
  sym::TermContext &Terms = View.File.terms();
  return Scenario(View.File, View.L)
      .where(Terms.isZero(View.L.Grid[Axis]->Value))
      .where(Terms.exceeds(Of->Items->Value, 0))
      .solve();
}

/// A run in which \p Size is rounded down to nothing, by a divisor that the
/// launcher works out for itself.
static ScenarioResult findLessThanFits(const KernelView &View, NumberRef Size) {
  NumberRef Quotient = findStep(Size, [&](NumberRef N) {
    return isDivision(N) && isHowManyFit(N->Operands[1]);
  });
  if (!Quotient)
    return {};
  sym::TermContext &Terms = View.File.terms();
  Scenario Question(View.File, View.L);
  walkSteps(Size, [&](NumberRef N) {
    if (isDivision(N))
      Question.where(Terms.exceeds(N->Operands[1]->Value, 0));
    return true;
  });
  return Question.where(Terms.isZero(Size->Value))
      .where(Terms.isZero(Quotient->Value))
      .where(Terms.exceeds(Quotient->Operands[0]->Value, 0))
      .solve();
}

/// The limit that \p Over passes, if the code caps the other of y and z at it;
/// else null.
static NumberRef capOfTwin(const Launch &L, const OverlongAxis &Over) {
  if (Over.Axis == 0)
    return nullptr;
  NumberRef Twin = L.Grid[Over.Axis == 1 ? 2 : 1]->origin();
  if (Twin->is(sym::Op::Min) || Twin->is(sym::Op::Select))
    for (NumberRef Arm : Twin->Operands)
      if (Arm->Value->is(Over.Limit))
        return Arm;
  return nullptr;
}

/// A run that passes the limit of \p Over with sizes that the code expects,
/// times small ones that it says nothing of.
static Excess withSmallFactors(const KernelView &View, Term Amount,
                               Excess Over) {
  sym::TermContext &Terms = View.File.terms();
  Scenario Question(View.File, View.L);
  Question.expectingStatedSizes();
  sym::TermSet Inputs = sizeInputsOf(Amount);
  if (llvm::all_of(Inputs,
                   [&](Term T) { return Question.evidenceFor(T)->is(0); }))
    return Over;
  for (Term Input : Inputs)
    Question.unknownUnless(
        Terms.either(Question.evidenceFor(Input),
                     Terms.negate(Terms.exceeds(Input, assumed::SmallFactor))));
  ScenarioResult Found = Question.on(*Over.On, Over.DependsOnTarget)
                             .testing(Amount)
                             .where(Terms.exceeds(Amount, Over.Limit))
                             .solve();
  if (Found.isExpected()) {
    static_cast<ScenarioResult &>(Over) = Found;
    Over.Amount = Found.Example.evaluate(Amount).Min;
  }
  return Over;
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
    if (Overflow Cut = Worst.note(findTruncation(View, Size)); Cut.isExpected())
      return TruncatedAxis{Cut, Axis};
    Excess Over = findExcess(File, L, signedValueOf(Size), Targets,
                             [&](const Target &T) { return T.MaxGrid[Axis]; });
    if (Over.Limit < assumed::UnreachableBlocks &&
        Over.Occurs == Occurrence::Unexpected) {
      if (NumberRef Cap = capOfTwin(L, {Over, Axis}))
        return UncappedTwin{{Over, Axis}, Cap};
      Over = withSmallFactors(View, signedValueOf(Size), Over);
    }
    if (Worst.note(Over).isExpected())
      return OverlongAxis{Over, Axis};
  }

  for (unsigned Axis : Axes) {
    ScenarioResult Empty = findTooFewItems(View, Axis);
    if (!Empty.isExpected())
      Empty = findLessThanFits(View, L.Grid[Axis]);
    if (!Empty.isExpected())
      Empty = findEmptiness(File, L, L.Grid[Axis]);
    if (Worst.note(Empty).Occurs >= thresholdFor(L.Grid[Axis], Threshold))
      return EmptyAxis{Empty, Axis};
  }
  return Worst;
}

} // namespace clang::cuda_launch
