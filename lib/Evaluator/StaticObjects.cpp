//===- StaticObjects.cpp - What runs before main, once, and at exit -------===//

#include "Evaluator/StaticObjects.h"
#include "Source/Overloads.h"
#include "Source/Syntax.h"

namespace clang::cuda_launch {

static constexpr uint64_t ConstructionWork = 60'000;

Pointer StaticObjects::createFlag(Fill Initial) {
  return Values.startOf(Values.create(Storage::HostGlobal, Initial, Run.id()));
}

Term StaticObjects::isSet(Pointer Flag) {
  return Run.decide(Values.isTrue(Mem.load(Flag, ast().BoolTy, nullptr)));
}

void StaticObjects::set(Pointer Flag) {
  Mem.store(Flag, ast().BoolTy, Numbers.constant(1), nullptr);
}

void StaticObjects::addExitAction(const Operand &Subject, bool IsHandler,
                                  const Expr *Site) {
  ExitActions.push_back({createFlag(Fill::Zero), Subject, IsHandler, Site});
  set(ExitActions.back().IsRegistered);
}

void StaticObjects::addExitHandler(const Operand &Handler, const Expr *Site) {
  addExitAction(Handler, /*IsHandler=*/true, Site);
}

/// Globals has worked out the variable's value apart from any path, and so
/// without the memory that it leads to. If \p IsFirst, it is certain that the
/// variable has not been initialised yet, and the object is built in place.
void StaticObjects::initialize(const VarDecl *Variable, bool IsFirst) {
  const Expr *Init = Variable->getInit();
  QualType T = Variable->getType();
  Value Address = GlobalVars.addressOf(Variable->getCanonicalDecl());
  const auto *P = Address.as<Pointer>();
  bool IsInPlace =
      IsFirst && P && P->Target->Owner == Run.id() && !integerType(ast(), T);
  if (IsInPlace && T.isDestructedType())
    addExitAction({Address, standIn(ast(), T, VK_LValue, Init)},
                  /*IsHandler=*/false, Init);
  if (Variable->hasConstantInitialization() ||
      !(IsInPlace || Init->HasSideEffects(ast())))
    return;

  if (IsInPlace)
    Mem.forget(Address, sizeOf(ast(), T), Fill::Zero);
  else
    Address = Mem.temporary(T, {});
  if (!Run.within(ConstructionWork,
                  [&] { Vars.initialize(Address, T, Init); })) {
    Mem.forget(Address);
    Mem.forgetEscaped();
  }
}

void StaticObjects::runBeforeMain() {
  for (const VarDecl *Variable : Run.unit().index().staticObjects())
    initialize(Variable, /*IsFirst=*/true);
}

void StaticObjects::declare(const VarDecl *Variable) {
  if (Run.isOnDevice() || !Variable->hasInit() ||
      (Variable->hasConstantInitialization() &&
       !Variable->getType().isDestructedType()))
    return;
  auto [Entry, IsNew] = Guards.try_emplace(Variable);
  if (IsNew)
    Entry->second =
        createFlag(Run.trace().Root->isMain() ? Fill::Zero : Fill::Opaque);
  Pointer Guard = Entry->second;
  Term IsDue = Terms.negate(isSet(Guard));
  set(Guard);
  Run.onlyIf(IsDue, [&] { initialize(Variable, IsDue->is(1)); });
}

void StaticObjects::runAfterMain() {
  while (!ExitActions.empty()) {
    ExitAction Last = ExitActions.pop_back_val();
    llvm::SaveAndRestore Own(Run.frame().In,
                             &Run.context().Units.unitOf(Last.Site));
    Run.onlyIf(isSet(Last.IsRegistered), [&] {
      if (Last.IsHandler)
        Calls.invoke(Last.Subject, {}, Last.Site);
      else
        Lives.destroy(Last.Subject.type(), Last.Subject.Held, Last.Site);
    });
  }
}

} // namespace clang::cuda_launch
