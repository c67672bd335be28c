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
    const ConditionalMark *Built = View.L.Known.hostBuiltObjectIn(Call.Target);
    if (View.L.IsOnDevice || Call.Target->Kind == Storage::HostHeap ||
        !(IsArgument || (Built && !mayBeRebuilt(View, Call.Target))))
      continue;
    Scenario Question(View.File, View.L);
    Question.running().where(Call.Reached);
    if (!IsArgument)
      Question.where(Built->Holds);
    if (ScenarioResult Found = Question.solve(); Found.happens())
      return HostVirtualCall{Found, Call.Source,
                             Built ? Built->Cause : nullptr};
  }
  // A virtual call is not followed, and so leaves a doubt.
  return {View.Kernel.doubtOnAccesses().empty() ? ScenarioResult::impossible()
                                                : ScenarioResult()};
}

} // namespace clang::cuda_launch
