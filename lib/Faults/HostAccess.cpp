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
      Found = Scenario(View.File, View.L).running().where(A->Reached).solve();
    if (Found.Occurs > Worst.Occurs)
      Worst = HostAccess{Found, A};
    if (Worst.happens())
      break;
  }
  return Worst;
}

} // namespace clang::cuda_launch
