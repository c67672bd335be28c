//===- GridCoverageCheck.cpp - Data that no thread reaches ----------------===//

#include "Checks/Framework/WitnessedFinding.h"
#include "Checks/Framework/Wording.h"
#include "Checks/Registry.h"
#include "Faults/AbandonedStride.h"
#include "Faults/MissCause.h"
#include "Faults/MissInCase.h"
#include "Faults/OverlappingStride.h"
#include "Faults/SourcePlaces.h"
#include "Fixes/RoundUpFix.h"

namespace clang::cuda_launch {

static Note describeCause(const KernelView &View, const MissedItem &Missed,
                          MissCause Cause) {
  const std::optional<Extent> &Of = View.Extents[Missed.Axis];
  const sym::Witness &Example = Missed.Example;
  auto At = [&](NumberRef N) {
    const Expr *Source = writtenSource(View.File.program(), N);
    return atOperator(Source ? Source : View.L.Place);
  };
  Location InKernel = Missed.Where->inKernel();
  switch (Cause) {
  case MissCause::WholeVectors:
    return {
        InKernel,
        "this takes whole vectors, and nothing takes the elements after them"};
  case MissCause::RoundedShares:
    return {InKernel, "each share is rounded down, and nothing takes the items "
                      "that are left"};
  case MissCause::SkippingLoop:
    return {InKernel,
            "the start and the step of the loop around this skip items"};
  case MissCause::GuardOnLaunchSize:
    return {InKernel, "the guard on this tests a size of the launch, and not "
                      "the number of items"};
  case MissCause::SmallBlock:
    return {InKernel,
            "this needs more threads in a block than the launch gives it"};
  case MissCause::CappedGrid:
    return {At(Of->Cap), "the grid is capped at " +
                             valueIn(Example, Of->Cap->Value) +
                             ", and the kernel has no stride loop"};
  case MissCause::RoundedDownGrid:
    return {At(Of->Quotient),
            Of->IdleCeiling ? "this division rounds down before 'ceil' sees it"
                            : "this division rounds down"};
  case MissCause::GridForOtherItems:
    return {At(Of->Quotient),
            "the grid is computed for " + valueIn(Example, Of->Items->Value) +
                " items, " + valueIn(Example, Of->PerBlock->Value) +
                " to a block"};
  case MissCause::FixedGrid:
    return {InKernel, "the kernel has no stride loop around this"};
  }
  llvm_unreachable("every cause has a note");
}

static Finding describe(const KernelView &View, const MissedItem &Missed) {
  const Launch &L = View.L;
  WitnessedFinding Found(
      L, Missed.Example,
      "no thread reaches item " + valueIn(Missed.Example, Missed.Item) +
          " of " + valueIn(Missed.Example, Missed.Items) + " in " +
          bufferName(L, *Missed.Where) +
          (Missed.Axis ? ", along " + axisName(Missed.Axis).str() : ""));
  MissCause Cause = causeOf(View, Missed);
  Found.noteLaunch("", Missed.Items)
      .Notes.push_back(describeCause(View, Missed, Cause));

  Found.ContradictsItself = isContradiction(View, Missed);
  bool IsLeftOver = isLeftOver(View, Missed);
  if (!IsLeftOver)
    Found.SymptomOf = "index-overflow";
  if (Cause == MissCause::RoundedDownGrid) {
    const Expr *Division = View.Extents[Missed.Axis]->Quotient->Source;
    if (IsLeftOver && Division)
      Found.Origin.first = atOperator(Division);
    Found.Propose = [&L, Axis = Missed.Axis](FixProof Proof) {
      return roundUp(L, Axis, std::move(Proof));
    };
  }
  return Found.noteCaller();
}

static Finding describe(const KernelView &View,
                        const OverlappingStride &Overlap) {
  const Launch &L = View.L;
  NumberRef Next = Overlap.Loop->Next;
  WitnessedFinding Found(
      L, Overlap.Example, atOperator(Next->Source),
      "this step of " + valueIn(Overlap.Example, Next->Operands[1]->Value) +
          " is less than the grid's threads, so several of them "
          "take the same element of " +
          bufferName(L, *Overlap.Where));
  Found.ContradictsItself = View.isShapedByLauncher();
  return Found.noteLaunch().noteCaller();
}

static Finding describe(FileAnalysis &File, const MissInCase &Miss) {
  Finding Found = describe(KernelView(File, Miss.Case->L), Miss.Missed);
  // A fix could not be proved for the host's other choices.
  Found.Propose = nullptr;
  return Found;
}

static Finding describe(const KernelView &View, const AbandonedStride &Left) {
  const Expr *Place = Left.Test ? Left.Test->Source : Left.Loop->Next->Source;
  WitnessedFinding Found(View.L, Left.Example, atOperator(Place),
                         "a thread leaves this stride loop at item " +
                             valueIn(Left.Example, Left.Last) +
                             ", so no thread reaches item " +
                             valueIn(Left.Example, Left.Missed) + " in " +
                             bufferName(View.L, *Left.Where));
  Found.ContradictsItself = View.isShapedByLauncher();
  Found.Advice = {atOperator(Place), "skip just that item, with 'continue'"};
  return Found.noteLaunch().noteCaller();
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
    if (Report.Missed && shouldReport(*Report.Missed))
      return describe(Facts, *Report.Missed);
    if (std::optional<OverlappingStride> Overlap = findOverlappingStride(Facts))
      return describe(Facts, *Overlap);
    if (std::optional<AbandonedStride> Left = findAbandonedStride(Facts))
      return describe(Facts, *Left);
    if (Report.Missed)
      return CheckResult::unexpected();
    if (Report.Unproved) {
      if (std::optional<MissInCase> Miss = findMissInCase(Facts))
        return describe(file(), *Miss);
      return CheckResult::unknown(describeDoubt(file().ast(), Report.Unproved));
    }
    if (hasShortStride(Facts))
      return CheckResult::unknown("a loop's step is not the grid's size");
    return CheckResult::safe("the threads reach all of the data");
  }
};

} // namespace

DEFINE_CHECK(GridCoverage)

} // namespace clang::cuda_launch
