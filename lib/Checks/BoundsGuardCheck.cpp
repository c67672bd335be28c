//===- BoundsGuardCheck.cpp - Threads beyond the data reach memory --------===//

#include "Checks/Framework/WitnessedFinding.h"
#include "Checks/Framework/Wording.h"
#include "Checks/Registry.h"
#include "Faults/StrayAccess.h"
#include "Fixes/GuardFix.h"
#include "Source/Syntax.h"

namespace clang::cuda_launch {

/// "1000 items".
static std::string itemsOf(const AxisGuard &G) {
  std::string Count = valueIn(G.Surplus.Example, G.Items->Value);
  return Count + (Count == "1" ? " item" : " items");
}

/// With the allocation out of sight, all that is known is that a thread is
/// beyond the items.
static std::string headline(const Launch &L, const BoundsFault &Fault) {
  const Access &A = *Fault.Where;
  const AxisGuard *Culprit = Fault.culprit();
  bool IsPastItems = Fault.What == BoundsFault::PastItems;
  std::string Beyond =
      IsPastItems ? " beyond the " + itemsOf(*Culprit) : std::string();
  std::string Where =
      IsPastItems                                   ? (A.writes() ? "to " : "")
      : Fault.What == BoundsFault::BeforeAllocation ? "before the start of "
      : Fault.What == BoundsFault::IntoNextRow      ? "into the next row of "
                                                    : "past the end of ";
  Where += bufferName(L, A);
  std::string Verb = A.writes() ? " write" : " read";
  if (!Culprit || Culprit->State == AxisGuard::Present)
    return "a thread" + Verb + "s " + Where + Beyond;
  if (Culprit->State == AxisGuard::OffByOne)
    return "the guard is off by one, so a thread" + Beyond + Verb + "s " +
           Where;
  if (Culprit->State == AxisGuard::WrongExtent)
    return "the guard tests the wrong extent, so threads" + Beyond + Verb +
           " " + Where;
  return "threads" + (IsPastItems ? Beyond : " beyond the data") + Verb + " " +
         Where;
}

/// Says how far the surplus threads go, and where they come from.
static void noteSurplus(WitnessedFinding &Found, const Launch &L,
                        const StrayAccess &Stray) {
  const AxisGuard &G = *Stray.culprit();
  std::string Name =
      Stray.Index ? "'" + nameOf(Stray.Index).str() + "'" : "the index";
  Found.noteLaunch(
      ", and " + Name +
      (G.State == AxisGuard::Present ? " starts a vector at " : " reaches ") +
      valueIn(G.Surplus.Example, Stray.Position));
  if (!Stray.Quotient)
    return;
  const Expr *Rounding =
      Stray.Quotient->Source ? Stray.Quotient->Source : L.Place;
  Found.note(atOperator(Rounding),
             "grid." + axisName(G.Axis) + " is rounded up from " + itemsOf(G));
}

static Finding describe(const Launch &L, const StrayAccess &Stray) {
  const Access &A = *Stray.Where;
  const AxisGuard *Culprit = Stray.culprit();
  bool BlamesGuard = Culprit && Culprit->hasWrongTest();
  const Expr *Place = Stray.InFunctor ? Stray.InFunctor : A.inKernel();
  WitnessedFinding Found(
      L, Stray.Example, BlamesGuard ? atOperator(Culprit->Test->Source) : Place,
      headline(L, Stray));
  if (Stray.leavesAllocation())
    Found.noteOverrun(A);
  else
    noteSurplus(Found, L, Stray);
  if (BlamesGuard || Place != A.Source)
    Found.note(A.Source, "the access is here");
  if (Stray.InFunctor)
    Found.note(A.inKernel(), notes::CallsFunctor);
  Found.noteCaller();
  Found.ContradictsItself = Stray.IsContradiction;

  // If no guard is to blame, the allocation's size may have wrapped.
  if (!Culprit)
    Found.SymptomOf = "index-overflow";
  else if (Culprit->State == AxisGuard::Missing)
    Found.Advice = {
        Place, "test the index against the number of items; threads that "
               "meet at a barrier later must skip the access and not return"};
  return Found;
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
    FaultSearch<StrayAccess> Search = findStrayAccess(Facts, threshold());
    if (!Search.Fault)
      return safeOrUnknown(
          Search.Worst, "every access stays within the data",
          describeDoubt(file().ast(), Facts.bounds().Unproved));
    const StrayAccess &Stray = *Search.Fault;
    // A fix could not be proved for the host's other choices.
    if (Stray.Case)
      return describe(Stray.Case->L, Stray);
    Finding Found = describe(Facts.L, Stray);
    Found.Propose = [&Facts, Only = BoundsFault(Stray)](FixProof Proof) {
      ArrayRef<BoundsFault> All = Facts.bounds().Faults;
      return proposeGuards(Facts, All.empty() ? ArrayRef(Only) : All,
                           std::move(Proof));
    };
    return Found;
  }
};

} // namespace

DEFINE_CHECK(BoundsGuard)

} // namespace clang::cuda_launch
