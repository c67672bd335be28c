//===- GridCoverageCheck.cpp - Data that no thread reaches ----------------===//

#include "Checks/Framework/LaunchCheck.h"
#include "Checks/Framework/Wording.h"
#include "Fixes/GuardFix.h"
#include "Query/IndexShape.h"
#include "Source/Syntax.h"

namespace clang::cuda_launch {

/// Rounds the division up, and adds the guard that the extra block needs.
static std::optional<ProposedFix> roundUp(const Launch &Faulty, unsigned Axis,
                                          FixProof Proof) {
  FileAnalysis &File = Proof.file();
  const SourceEditor &Editor = Proof.editor();
  Extent Of = *extentOf(File.symbols(), Faulty.Grid[Axis]);
  const auto *Division = dyn_cast_or_null<BinaryOperator>(Of.Quotient->Source);
  if (!Division || Division->getOpcode() != BO_Div ||
      Division->getRHS()->HasSideEffects(File.ast()))
    return std::nullopt;

  auto IsEdited = [&](NumberRef N) {
    return N->is(sym::Op::Div) && Editor.isWrittenAs(N->Source, Division);
  };
  auto Rounded = [&](const Launch &L) -> std::optional<Launch> {
    Launch After = L;
    for (NumberRef &Size : After.Grid)
      if (auto Own = extentOf(File.symbols(), Size);
          Own && !Own->RoundsUp && !Own->Cap && IsEdited(Own->Quotient))
        Size = File.numbers().ceiling(Own->Items, Own->PerBlock, nullptr);
    for (NumberRef Size : llvm::concat<NumberRef>(
             After.Grid, After.Block, MutableArrayRef(After.SharedBytes)))
      if (findStep(Size, IsEdited))
        return std::nullopt;
    return After;
  };
  // Only the kernel in question gets a guard.
  auto Judge = [&](const KernelView &, const KernelView &After) {
    std::optional<Gap> Left = checkCoverage(After).Missed;
    bool IsSameKernel =
        After.Kernel.Root && asWritten(After.Kernel.Root) ==
                                 asWritten(Faulty.Kernel->getDefinition());
    if ((Left && Left->Axis == Axis) ||
        (!IsSameKernel && !checkBounds(After).Faults.empty()))
      return Standing::Wrong;
    // Such as a result for each block, in a buffer that is sized out of sight.
    for (const Access *A : After.accesses())
      if (A->writes() && !isAllocationInSight(After, *A) &&
          sym::mentions(A->Address.Offset->Value,
                        File.device().blockIndex(Axis)) &&
          !sym::mentions(A->Address.Offset->Value,
                         File.device().threadIndex(Axis)))
        Proof.assume(bufferName(After.L, *A) + " has room for one more block");
    return After.Kernel.isComplete() ? Standing::Right : Standing::Open;
  };

  // A ceil() around the division says what was meant.
  bool IsInCeiling =
      Of.IdleCeiling &&
      Of.IdleCeiling->Operands[0]->withoutConversions() == Of.Quotient;
  if (!IsInCeiling)
    Proof.assume("the items that are left over are meant to be done");
  std::optional<Launch> After = Rounded(Faulty);
  if (!After || !Proof.changeSizes(Division, Rounded, Judge))
    return std::nullopt;
  KernelView View(File, *After);
  if (BoundsReport Bounds = checkBounds(View);
      !Bounds.Faults.empty() && !fixGuards(View, Bounds.Faults, Proof))
    return std::nullopt;

  std::optional<StringRef> Divisor = Editor.textOf(Division->getRHS());
  bool IsWritten =
      IsInCeiling ? Editor.surround(Division->getLHS(), "static_cast<double>(",
                                    ")", Proof.edits())
                  : Divisor && Editor.surround(Division->getLHS(), "(",
                                               " + " + *Divisor + " - 1)",
                                               Proof.edits());
  if (!IsWritten)
    return std::nullopt;
  return Proof.conclude(Division->getOperatorLoc(), "round it up");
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
                      const Gap &Missed) {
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
    if (isLeftOver(Facts, Missed) && Of->Quotient->Source)
      Found.Cause.first = Of->Quotient->Source->getExprLoc();
    Found.Propose = [&L = Facts.L, Axis = Missed.Axis](FixProof Proof) {
      return roundUp(L, Axis, std::move(Proof));
    };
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

  CheckResult judge(const LaunchFacts &Facts) override {
    const CoverageReport &Report = Facts.coverage();
    if (Report.Missed && shouldReport(*Report.Missed)) {
      const Gap &Missed = *Report.Missed;
      WitnessedFinding Found(
          Facts.L, Missed.Example,
          "no thread reaches item " + valueIn(Missed.Example, Missed.Item) +
              " of " + valueIn(Missed.Example, Missed.Items) + " in " +
              bufferName(Facts.L, *Missed.Where) +
              (Missed.Axis ? ", along " + axisName(Missed.Axis).str() : ""));
      noteCause(Found.noteLaunch("", Missed.Items), Facts, Missed);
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
      return silence(Report.Missed->Occurs, "", "");
    if (Report.Doubt.empty() && hasShortStride(Facts))
      return CheckResult::unknown("a loop's step is not the grid's size");
    return Report.Doubt.empty()
               ? CheckResult::safe("the threads reach all of the data")
               : CheckResult::unknown(Report.Doubt);
  }
};

} // namespace

DEFINE_CHECK(GridCoverage)

} // namespace clang::cuda_launch
