//===- GridCoverageCheck.cpp - Data that no thread reaches ----------------===//

#include "GuardFix.h"
#include "LaunchCheck.h"
#include "SourceEditor.h"
#include "Wording.h"
#include "cuda-launch/Analysis/IndexShape.h"
#include "cuda-launch/Analysis/Syntax.h"

namespace clang::cuda_launch {

/// Rounds the division up, and adds the guard that the extra block needs.
static Fix roundUp(const LaunchFacts &Facts, const Extent &Of, unsigned Axis) {
  FileAnalysis &File = Facts.File;
  const auto *Division = dyn_cast_or_null<BinaryOperator>(Of.Quotient->Source);
  if (!Division || Division->getOpcode() != BO_Div ||
      Division->getRHS()->HasSideEffects(File.ast()))
    return {};

  // Every launch that this division serves must be right afterwards.
  Fix Edits;
  for (const Launch *L : File.launches()) {
    NumberRef Step = nullptr;
    for (NumberRef Size : L->Grid)
      Step = Step ? Step : findStep(Size, [&](NumberRef N) {
        return N->Source == Division && N->is(sym::Op::Div);
      });
    if (!Step || (L->Site == Facts.L.Site && L != &Facts.L))
      continue;
    Launch Rounded = *L;
    for (unsigned A : Axes)
      if (auto Own = extentOf(File, L->Grid[A]);
          Own && !Own->RoundsUp && !Own->Cap && Own->Quotient == Step)
        Rounded.Grid[A] =
            File.numbers().ceiling(Own->Items, Own->PerBlock, nullptr);
    KernelView After(File, Rounded);
    std::optional<Gap> Left = checkCoverage(After).Missed;
    if (feedsKernel(*L, Step) || (Left && Left->Axis == Axis))
      return {};
    BoundsReport Bounds = checkBounds(After);
    if (Bounds.Faults.empty())
      continue;
    Edits = L == &Facts.L ? fixGuards(After, Bounds.Faults) : Fix();
    if (Edits.empty())
      return {};
  }

  SourceEditor Editor(File.ast());
  std::optional<StringRef> Divisor = Editor.textOf(Division->getRHS());
  bool IsEdited =
      Of.IdleCeiling
          ? Editor.surround(Division->getLHS(), "static_cast<double>(", ")",
                            Edits)
          : Divisor && Editor.surround(Division->getLHS(), "(",
                                       " + " + *Divisor + " - 1)", Edits);
  return IsEdited ? Edits : Fix();
}

/// Whether the item is among those that the grid's division leaves over.
static bool isLeftOver(const LaunchFacts &Facts, const Gap &Missed) {
  const std::optional<Extent> &Of = Facts.Extents[Missed.Axis];
  if (!Of || Of->RoundsUp ||
      Facts.expand(Of->Items) != Facts.expand(Missed.Items))
    return false;
  sym::TermContext &Terms = Facts.File.terms();
  return Missed.Example.satisfies(Terms.atMost(
      Terms.mul(Of->Quotient->Value, Of->PerBlock->Value), Missed.Item));
}

static void noteCause(WitnessedFinding &Found, const LaunchFacts &Facts,
                      const Gap &Missed, bool WithFix) {
  const std::optional<Extent> &Of = Facts.Extents[Missed.Axis];
  auto At = [&](NumberRef N) {
    const Expr *Source = writtenSource(Facts.File.ast(), N);
    return (Source ? Source : Facts.L.Place)->getExprLoc();
  };
  SourceLocation InKernel = Missed.Where->inKernel()->getBeginLoc();
  if (Missed.What == Gap::VectorTail) {
    Found.note(
        InKernel,
        "this takes whole vectors, and nothing takes the elements after them");
  } else if (Missed.What == Gap::ChunkTail) {
    Found.note(InKernel, "each share is rounded down, and nothing takes the "
                         "items that are left");
  } else if (Missed.IsInStrideLoop) {
    Found.note(InKernel,
               "the start and the step of the loop around this skip items");
  } else if (Missed.What == Gap::BeyondBlock && !isLeftOver(Facts, Missed)) {
    Found.note(InKernel,
               "this needs more threads in a block than the launch gives it");
  } else if (Of && Of->Cap &&
             Missed.Example.valueOf(Of->Cap->Value) ==
                 Missed.Example.valueOf(Facts.L.Grid[Missed.Axis]->Value)) {
    Found.note(At(Of->Cap), "the grid is capped at " +
                                valueIn(Missed.Example, Of->Cap->Value) +
                                ", and the kernel has no stride loop");
  } else if (Of && !Of->RoundsUp) {
    Found.note(At(Of->Quotient),
               Of->IdleCeiling
                   ? "this division rounds down before 'ceil' sees it"
                   : "this division rounds down");
    if (WithFix)
      Found.Remedy = roundUp(Facts, *Of, Missed.Axis);
  } else if (Of) {
    Found.note(At(Of->Quotient),
               "the grid is computed for " +
                   valueIn(Missed.Example, Of->Items->Value) + " items, " +
                   valueIn(Missed.Example, Of->PerBlock->Value) +
                   " to a block");
  } else {
    Found.note(InKernel, "the kernel has no stride loop around this");
  }
}

namespace {

class GridCoverageCheck : public LaunchCheck {
public:
  using LaunchCheck::LaunchCheck;

private:
  SmallVector<StringRef> causes() const override {
    return {"comma-operator", "swapped-dimensions", "dimension-mismatch"};
  }

  Judgement judge(const LaunchFacts &Facts) override {
    const CoverageReport &Report = Facts.coverage();
    if (Report.Missed && shouldReport(*Report.Missed)) {
      const Gap &Missed = *Report.Missed;
      WitnessedFinding Found(
          Facts.L, Missed.Example,
          "no thread reaches item " + valueIn(Missed.Example, Missed.Item) +
              " of " + valueIn(Missed.Example, Missed.Items) + " in " +
              bufferName(Facts.L, *Missed.Where) +
              (Missed.Axis ? ", along " + axisName(Missed.Axis).str() : ""));
      noteCause(Found.noteLaunch("", Missed.Items), Facts, Missed,
                mayBuildFix(Found.Loc));
      if (!isLeftOver(Facts, Missed))
        Found.SymptomOf = "index-overflow";
      return Found.noteCaller();
    }
    if (std::optional<Overlap> Repeated = findOverlappingStride(Facts)) {
      NumberRef Next = Repeated->Loop->Next;
      return WitnessedFinding(
                 Facts.L, Repeated->Example, Next->Source->getExprLoc(),
                 "this step of " +
                     valueIn(Repeated->Example, Next->Operands[1]->Value) +
                     " is less than the grid's threads, so several of them "
                     "take the same element of " +
                     bufferName(Facts.L, *Repeated->Where))
          .noteLaunch()
          .noteCaller();
    }
    if (Report.Missed)
      return silence(Report.Missed->Result, "", "");
    return Report.Doubt.empty()
               ? Judgement::safe("the threads reach all of the data")
               : Judgement::unknown(Report.Doubt);
  }
};

} // namespace

DEFINE_CHECK(GridCoverage)

} // namespace clang::cuda_launch
