//===- HostVirtualCall.cpp - A virtual call through the host's table ------===//

#include "Faults/HostVirtualCall.h"

namespace clang::cuda_launch {

/// Whether a kernel may have built the object anew, which mends its table.
static bool mayBeRebuilt(const KernelView &View, const Object *Target) {
  for (const Launch *Earlier : View.L.Host->all<const Launch *>()) {
    if (Earlier->Id == View.L.Id)
      break;
    KernelView Other(View.File, *Earlier);
    if (!Other.Kernel.isComplete() || Other.isHandedOn(Target) ||
        llvm::any_of(Other.accesses(), [&](const Access *A) {
          return A->writes() && A->Address.Target == Target;
        }))
      return true;
  }
  return false;
}

HostVirtualCall findHostVirtualCall(const KernelView &View) {
  for (const VirtualCall &Call : View.Kernel.all<VirtualCall>()) {
    const VarDecl *Variable = Call.Target->Variable;
    bool IsArgument = isa_and_nonnull<ParmVarDecl>(Variable) &&
                      Variable->getDeclContext() == View.Kernel.Root;
    if (View.L.IsOnDevice || Call.Target->Kind == Storage::HostHeap ||
        !(IsArgument || (View.L.Known.hostBuiltObjectIn(Call.Target) &&
                         !mayBeRebuilt(View, Call.Target))))
      continue;
    ScenarioResult Found =
        Scenario(View.File, View.L).running().where(Call.Reached).solve();
    if (Found.happens())
      return HostVirtualCall{Found, Call.Source,
                             View.L.Known.hostBuiltObjectIn(Call.Target)};
  }
  // A virtual call is not followed, and so leaves a doubt.
  return {View.Kernel.doubtOnAccesses().empty() ? ScenarioResult::impossible()
                                                : ScenarioResult()};
}

} // namespace clang::cuda_launch
