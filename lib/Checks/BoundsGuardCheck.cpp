//===- BoundsGuardCheck.cpp - Threads beyond the data reach memory --------===//

#include "Checks/Framework/LaunchCheck.h"
#include "Checks/Framework/Wording.h"
#include "Fixes/GuardFix.h"
#include "Query/LeastGrid.h"
#include "Source/Syntax.h"

namespace clang::cuda_launch {

static std::string headline(const Launch &L, const BoundsFault &Fault) {
  const Access &A = *Fault.Where;
  const AxisGuard *Culprit = Fault.culprit();
  std::string Buffer = bufferName(L, A);
  std::string Where =
      Fault.What == BoundsFault::BeforeAllocation ? "before the start of "
      : Fault.What == BoundsFault::IntoNextRow    ? "into the next row of "
                                                  : "past the end of ";
  std::string Verb = A.writes() ? "write" : "read";
  if (Culprit && Culprit->State == AxisGuard::OffByOne)
    return "the guard is off by one, so a thread " + Verb + "s " + Where +
           Buffer;
  if (Culprit && Culprit->State == AxisGuard::WrongExtent)
    return "the guard tests the wrong extent, so threads " + Verb + " " +
           Where + Buffer;
  if (Culprit && Culprit->State != AxisGuard::Present)
    return "threads beyond the data " + Verb + " " + Where + Buffer;
  return "a thread " + Verb + "s " + Where + Buffer;
}

/// Whether the kernel is told the number of items, and does nothing with it.
static bool ignoresCount(const Launch &L, NumberRef Items) {
  return llvm::any_of(
      llvm::zip(L.Kernel->getDefinition()->parameters(), L.Arguments),
      [&](const auto &Given) {
        auto &[Parameter, Argument] = Given;
        return !Parameter->isReferenced() && Argument.number() &&
               derivesFrom(Items, Argument.number()->origin());
      });
}

/// Where a block works on a fixed record or tile, and the kernel has no thought
/// of a count, callers are most likely bound to pass whole ones.
static bool mayCountOnWholeTiles(const KernelView &View,
                                 const BoundsFault &Fault) {
  const AxisGuard *G = Fault.culprit();
  return Fault.What == BoundsFault::PastItems &&
         G->State == AxisGuard::Missing &&
         View.expand(View.Extents[G->Axis]->PerBlock) !=
             View.expand(View.L.Block[G->Axis]) &&
         Scenario(View.File, View.L)
             .evidenceForRemainder(G->Items->Value)
             ->is(0) &&
         !ignoresCount(View.L, G->Items) &&
         llvm::none_of(View.Kernel.all<Comparison>(), [&](const Comparison &C) {
           return sym::mentions(C.Result,
                                View.File.device().blockIndex(G->Axis));
         });
}

/// Whether the kernel leaves the surplus threads in, although it is told the
/// number of items. A lambda that it runs is then not to blame.
static bool isKernelsFault(const KernelView &View, const AxisGuard *Culprit) {
  return Culprit && Culprit->State != AxisGuard::Present &&
         llvm::any_of(View.L.Arguments, [&](const Value &Argument) {
           return Argument.number() &&
                  View.expand(Argument.number()) == View.expand(Culprit->Items);
         });
}

/// The faults that a guard is shown to be meant for, under the least grid that
/// the function out of sight can give.
static BoundsReport checkUnderLeastGrid(const KernelView &View,
                                        const Launch &Real) {
  BoundsReport Report = checkBounds(View);
  llvm::erase_if(Report.Faults, [&](const BoundsFault &F) {
    const AxisGuard *G = F.culprit();
    return !G || View.L.Grid[G->Axis] == Real.Grid[G->Axis] ||
           !View.Kernel.reads(Builtin::BlockDim, G->Axis);
  });
  return Report;
}

static std::optional<ProposedFix> proposeGuards(const KernelView &View,
                                                const BoundsReport &Report,
                                                FixProof Proof) {
  if (!fixGuards(View, Report.Faults, Proof))
    return std::nullopt;
  return Proof.conclude(Report.Faults.front().Where->inKernel()->getBeginLoc(),
                        "keep the surplus threads from this");
}

namespace {

class BoundsGuardCheck : public LaunchCheck {
public:
  using LaunchCheck::LaunchCheck;

private:
  SmallVector<StringRef> causes() const override {
    return {"comma-operator", "swapped-dimensions", "dimension-mismatch"};
  }

  CheckResult judge(const LaunchFacts &Facts) override {
    const BoundsReport &Report = Facts.bounds();
    if (!Report.Faults.empty()) {
      if (!isStrict() && llvm::all_of(Report.Faults, [&](const BoundsFault &F) {
            return mayCountOnWholeTiles(Facts, F);
          }))
        return silence(Occurrence::Unexpected, "", "");
      Finding Found = describe(Facts, Report);
      Found.Propose = [&Facts](FixProof Proof) {
        return proposeGuards(Facts, Facts.bounds(), std::move(Proof));
      };
      return Found;
    }
    if (std::optional<Finding> Found = findUnderAnyGrid(Facts.L))
      return *Found;
    return Report.Doubt.empty()
               ? CheckResult::safe("every access stays within the data")
               : CheckResult::unknown(Report.Doubt);
  }

  /// The function that computes the grid may count on a whole number of blocks,
  /// so the kernel itself must show that a guard is meant.
  std::optional<Finding> findUnderAnyGrid(const Launch &L) {
    std::optional<Launch> Least = withLeastGrid(file().symbols(), L);
    if (!Least)
      return std::nullopt;
    KernelView View(file(), *Least);
    BoundsReport Report = checkUnderLeastGrid(View, L);
    if (Report.Faults.empty())
      return std::nullopt;
    const AxisGuard &G = *Report.Faults.front().culprit();
    if (G.State != AxisGuard::OffByOne &&
        !(G.State == AxisGuard::Missing && ignoresCount(L, G.Items)))
      return std::nullopt;
    Finding Found = describe(View, Report);
    Found.Propose = [&L, Least](FixProof Proof) -> std::optional<ProposedFix> {
      KernelView Again(Proof.file(), *Least);
      BoundsReport Faults = checkUnderLeastGrid(Again, L);
      if (Faults.Faults.empty())
        return std::nullopt;
      return proposeGuards(Again, Faults, std::move(Proof));
    };
    return Found.note(
        L.Grid[G.Axis]->origin()->Source->getBeginLoc(),
        "this function is out of sight, but no smaller grid covers the "
        "items");
  }

  Finding describe(const KernelView &Facts, const BoundsReport &Report) {
    // One that surplus threads make tells most about the cause.
    const auto *Telling =
        llvm::find_if(Report.Faults, std::mem_fn(&BoundsFault::culprit));
    const BoundsFault &Fault =
        Telling == Report.Faults.end() ? Report.Faults.front() : *Telling;
    const Access &A = *Fault.Where;
    const AxisGuard *Culprit = Fault.culprit();
    bool BlamesGuard = Culprit && (Culprit->State == AxisGuard::OffByOne ||
                                   Culprit->State == AxisGuard::WrongExtent);
    const Expr *InFunctor = BlamesGuard || isKernelsFault(Facts, Culprit)
                                ? nullptr
                                : placeInFunctor(Facts.L, A);
    const Expr *Place = InFunctor ? InFunctor : A.inKernel();
    WitnessedFinding Found(Facts.L, Fault.Example,
                           BlamesGuard ? Culprit->Test->Source->getOperatorLoc()
                                       : Place->getBeginLoc(),
                           headline(Facts.L, Fault));
    if (Fault.What == BoundsFault::PastAllocation ||
        Fault.What == BoundsFault::BeforeAllocation)
      Found.noteOverrun(A);
    else
      noteSurplus(Found, Facts, Fault);
    if (BlamesGuard || Place != A.Source)
      Found.note(A.Source->getBeginLoc(), "the access is here");
    if (InFunctor)
      Found.note(A.inKernel()->getBeginLoc(), notes::CallsFunctor);
    Found.noteCaller();
    // Only a size that wrapped makes an allocation too small for sound guards.
    if (!Culprit)
      Found.SymptomOf = "index-overflow";

    if (Culprit && Culprit->State == AxisGuard::Missing)
      Found.Advice = {
          Place->getBeginLoc(),
          "test the index against the number of items; threads that "
          "meet at a barrier later must skip the access and not return"};
    return Found;
  }

  void noteSurplus(WitnessedFinding &Found, const KernelView &Facts,
                   const BoundsFault &Fault) const {
    const AxisGuard &G = *Fault.culprit();
    const VarDecl *Index = variableFor(Facts, G.Position);
    std::string Name = Index ? "'" + nameOf(Index).str() + "'" : "the index";
    Term Position = G.Position.Index.toTerm(file().terms());
    Found.noteLaunch(
        ", and " + Name +
        (G.State == AxisGuard::Present ? " starts a vector at " : " reaches ") +
        valueIn(G.Surplus.Example, Position));
    if (!Facts.Extents[G.Axis])
      return;
    NumberRef Quotient = Facts.Extents[G.Axis]->Quotient;
    Found.note(
        (Quotient->Source ? Quotient->Source : Facts.L.Place)->getExprLoc(),
        "grid." + axisName(G.Axis) + " is rounded up from " +
            valueIn(G.Surplus.Example, G.Items->Value) + " items");
  }
};

} // namespace

DEFINE_CHECK(BoundsGuard)

} // namespace clang::cuda_launch
