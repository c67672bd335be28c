//===- Variables.cpp - Declarations, and what a name stands for -----------===//

#include "Evaluator/Variables.h"
#include "Source/Syntax.h"
#include "clang/AST/Attr.h"

namespace clang::cuda_launch {

void Variables::bind(const VarDecl *Variable, const Value &V,
                     const Expr *Source) {
  if (Variable->getType()->isReferenceType()) {
    Run.frame().Variables[Variable] = V;
    return;
  }
  // "n" reads better in a witness than "atoi(argv[1])".
  if (V.number() &&
      V.number()->withoutConversions()->Kind == Number::Step::Leaf)
    if (Term Read = V.number()->origin()->Value;
        Run.context().Symbols.RunTimeInputs.contains(Read))
      Terms.rename(Read, nameOf(Variable));
  Value Named = V.number() ? Numbers.variable(Variable, V.number(), Source) : V;
  Run.frame().Variables[Variable] =
      Mem.temporary(Variable->getType(), Named, Variable);
  if (Named.number() && Source && Run.isInKernel() && !Run.frame().Site)
    Run.record(Definition{Variable, Named.number()});
}

void Variables::declare(const VarDecl *Variable) {
  Run.trace().NamesDynamicShared |=
      Variable->hasAttr<CUDASharedAttr>() && Variable->hasExternalStorage();
  if (Variable->hasGlobalStorage() || Variable->hasAttr<CUDASharedAttr>())
    return;
  const Expr *Init = Variable->getInit();
  QualType T = Variable->getType();
  if (Init && T->getBaseElementTypeUnsafe()->isRecordType()) {
    bind(Variable, {}, nullptr);
    Value Address = Run.frame().Variables.lookup(Variable);
    initialize(Address, T, Init);
    Lives.addLocal(T, Address, Init, Variable);
  } else {
    Value Initial = Init ? Code.evaluate(Init) : Value();
    if (Initial.number() && !Initial.number()->Value->isConstant() &&
        Variable->isUsableInConstantExpressions(ast()))
      Initial = Values.read(GlobalVars.constant(Variable)->Initial, 0, T);
    bind(Variable, Initial, Init);
  }
  if (const auto *Tuple = dyn_cast<DecompositionDecl>(Variable))
    for (const BindingDecl *Binding : Tuple->bindings())
      if (const VarDecl *Holder = Binding->getHoldingVar())
        declare(Holder);
}

/// The part of the prvalue \p E that initialises the same object; or null.
static const Expr *sameObjectAs(const Expr *E) {
  if (const auto *Paren = dyn_cast<ParenExpr>(E))
    return Paren->getSubExpr();
  if (const auto *Bound = dyn_cast<CXXBindTemporaryExpr>(E))
    return Bound->getSubExpr();
  if (const auto *Default = dyn_cast<CXXDefaultInitExpr>(E))
    return Default->getExpr();
  if (const auto *Cast = dyn_cast<CastExpr>(E);
      Cast && llvm::is_contained({CK_NoOp, CK_ConstructorConversion},
                                 Cast->getCastKind()))
    return Cast->getSubExpr();
  // Before C++17 the tree shows a copy, which every compiler leaves out.
  if (const auto *Copy = dyn_cast<CXXConstructExpr>(E);
      Copy && Copy->isElidable())
    if (const auto *Original =
            dyn_cast<MaterializeTemporaryExpr>(Copy->getArg(0)->IgnoreParens()))
      return Original->getSubExpr();
  return nullptr;
}

void Variables::initialize(const Value &Address, QualType T, const Expr *Init) {
  if (const auto *Full = dyn_cast<ExprWithCleanups>(Init))
    return Lives.inFullExpression(
        [&] { initialize(Address, T, Full->getSubExpr()); });
  // In place, since a constructor may keep the object's address.
  if (const Expr *Inner =
          T->isRecordType() && Init->isPRValue() ? sameObjectAs(Init) : nullptr)
    return initialize(Address, T, Inner);
  if (const auto *Construct = dyn_cast<CXXConstructExpr>(Init))
    return Code.construct(Construct, Address);
  Mem.store(Address, T, Code.evaluate(Init), nullptr);
}

Pointer Variables::materialize(const Expr *Init, StorageDuration Duration) {
  QualType T = Init->getType();
  if (!T.isDestructedType())
    return Mem.temporary(T, Code.evaluate(Init));
  Pointer Address = Mem.temporary(T, {});
  initialize(Address, T, Init);
  if (Duration == SD_FullExpression)
    Lives.addTemporary(T, Address, Init);
  else if (Duration == SD_Automatic)
    Lives.addLocal(T, Address, Init);
  // Even if only one side of a condition makes it:
  //   fits || (LOG(FATAL) << "n is too large", false);
  if (const CXXRecordDecl *Class = T->getAsCXXRecordDecl();
      Class && Duration == SD_FullExpression &&
      Class->isAnyDestructorNoReturn())
    Run.endPath();
  return Address;
}

Value Variables::discard(const Expr *E) {
  if (!E->isPRValue() || !E->getType().isDestructedType())
    return Code.evaluate(E);
  if (const auto *Full = dyn_cast<ExprWithCleanups>(E))
    Lives.inFullExpression([&] { discard(Full->getSubExpr()); });
  else
    materialize(E, SD_FullExpression);
  return {};
}

Value Variables::addressOf(const ValueDecl *D) {
  if (auto Found = Run.frame().Variables.find(D);
      Found != Run.frame().Variables.end())
    return Found->second;
  if (const auto *F = dyn_cast<FunctionDecl>(D))
    return FunctionRef{F, Run.frame().Site};
  if (const auto *Binding = dyn_cast<BindingDecl>(D))
    return Binding->getBinding() ? Code.evaluate(Binding->getBinding())
                                 : Value();
  if (const auto *Variable = dyn_cast<VarDecl>(D))
    return GlobalVars.addressOf(Variable->getCanonicalDecl());
  return {};
}

} // namespace clang::cuda_launch
