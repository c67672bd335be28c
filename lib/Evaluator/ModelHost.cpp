//===- ModelHost.cpp - Lets the models act on an evaluation ---------------===//

#include "Evaluator/ModelHost.h"
#include "Source/Classes.h"
#include "Source/Overloads.h"
#include "Source/Syntax.h"

namespace clang::cuda_launch {

NumberRef ModelHost::builtin(Builtin Which, unsigned Axis, const Expr *Source) {
  const Launch *L = Run.launched();
  if (!L)
    return Values.numberOf({}, AST.UnsignedIntTy);

  Run.trace().BuiltinsRead.set(Trace::bit(Which, Axis));
  Term InOrder[] = {Symbols.Device.threadIndex(Axis),
                    Symbols.Device.blockIndex(Axis),
                    Run.writesScript() ? Symbols.Device.blockSize(Axis)
                                       : L->Block[Axis]->Value,
                    L->Grid[Axis]->Value};
  return Numbers.builtin(Which, Axis, InOrder[static_cast<unsigned>(Which)],
                         Source);
}

void ModelHost::noteCopy(const Object *To, const Object *From,
                         const Expr *Copy) {
  Facts &Known = Run.facts();
  if (const ConditionalMark *Built = Known.hostBuiltObjectIn(From))
    Run.states().markHostBuilt(Known, To, Built->Holds, Copy);
  else if (Known.hostBuiltObjectIn(To))
    Run.states().markHostBuilt(Known, To, Terms.truth(false), Copy);
}

void ModelHost::require(Term Condition) {
  Run.onlyIf(Terms.negate(Condition), [&] { Run.endPath(); });
}

Operand ModelHost::operand(const Value &Held, QualType T, ExprValueKind Kind,
                           const Expr *Site) {
  return {Held, standIn(AST, T, Kind, Site)};
}

void ModelHost::deleteObject(QualType T, const Value &Address,
                             const Expr *Site) {
  Lives.deleteObject(T, Address, Site, ownDeallocatorOf(T));
}

void ModelHost::waitForOtherThreads() {
  for (const Frame *F = &Run.frame(); F; F = F->Caller)
    if (F->IsInThread)
      return Mem.forgetEscaped();
}

void ModelHost::need(Feature Needed, const Call &C) {
  Run.need(Needed, C.Site, nameOf(C.Callee));
}

void ModelHost::note(KernelTrait Trait) {
  Trace &Kernel = Run.trace();
  Kernel.HidesIndices |= Trait == KernelTrait::HidesIndices;
  Kernel.HidesAccesses |= Trait == KernelTrait::HidesAccesses;
  Kernel.HidesFeatures |= Trait == KernelTrait::HidesFeatures;
  Kernel.UsesAtomicResult |= Trait == KernelTrait::UsesAtomicResult;
}

} // namespace clang::cuda_launch
