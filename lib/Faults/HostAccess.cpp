//===- HostAccess.cpp - A kernel dereferences host memory -----------------===//

#include "Faults/HostAccess.h"

namespace clang::cuda_launch {

static bool registersMemory(const FunctionIndex &Index) {
  return llvm::any_of(Index.functions(), [](const FunctionInfo &F) {
    return F.callsApi(Api::RegisterHostMemory);
  });
}

/// Whether the program may have let the device reach the host memory \p Target.
static bool mayBeReachable(const KernelView &View, const Object &Target) {
  const FunctionIndex &Index = View.File.index();
  // What existed before the launcher ran may have been registered by then.
  bool IsOlder = Target.Kind == Storage::HostGlobal || !Target.Owner;
  bool MayBePageable =
      Target.Kind != Storage::HostShadow && Index.asksForPageableAccess();
  return View.File.mayBeRegistered(&Target) || MayBePageable ||
         (IsOlder && registersMemory(Index));
}

/// A run in which some thread makes \p A. Even if n is not known, the first
/// thread passes "i < n" in every launch that has blocks for n items.
static ScenarioResult findAnyThread(const KernelView &View, const Access &A) {
  const auto Running = [&] { return Scenario(View.File, View.L).running(); };
  if (ScenarioResult Found = Running().where(A.Reached).solve();
      Found.Occurs != Occurrence::Unknown)
    return Found;

  sym::TermContext &Terms = View.File.terms();
  sym::Substitution First;
  Scenario Accepted = Running();
  for (unsigned Axis : Axes) {
    First[View.File.device().threadIndex(Axis)] = Terms.constant(0);
    First[View.File.device().blockIndex(Axis)] = Terms.constant(0);
    Accepted.where(Terms.exceeds(withoutWraps(View.L.Grid[Axis]->Value), 0));
  }
  Scenario Question = Running();
  for (Term Condition : conditionsOf(A.Reached))
    if (Term Test = Terms.substitute(Condition, First);
        !Scenario(Accepted).where(Terms.negate(Test)).solve().isImpossible())
      Question.where(Test);
  ScenarioResult Found = Question.solve();
  Found.doubt();
  return Found;
}

HostAccess findHostAccess(const KernelView &View) {
  HostAccess Worst{ScenarioResult::impossible()};
  if (!View.Kernel.doubtOnAccesses().empty())
    Worst.doubt();

  for (const Access *A : View.accesses()) {
    const Object &Target = *A->Address.Target;
    if (!Target.isOnHost() && Target.Kind != Storage::Unknown &&
        Target.Kind != Storage::PerhapsUnified)
      continue;

    ScenarioResult Found;
    if (Target.isOnHost() && !View.L.IsOnDevice &&
        !mayBeReachable(View, Target))
      Found = findAnyThread(View, *A);
    if (Found.Occurs > Worst.Occurs)
      Worst = HostAccess{Found, A};
    if (Worst.happens())
      break;
  }
  return Worst;
}

} // namespace clang::cuda_launch
