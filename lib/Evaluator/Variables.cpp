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
  if (Init && T->isRecordType()) {
    bind(Variable, {}, nullptr);
    initialize(Run.frame().Variables.lookup(Variable), T, Init);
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

void Variables::initialize(const Value &Address, QualType T, const Expr *Init) {
  // In place, since a constructor may keep the object's address.
  const Expr *Inner = Init;
  if (const auto *Full = dyn_cast<ExprWithCleanups>(Inner))
    Inner = Full->getSubExpr();
  if (const auto *Construct = dyn_cast<CXXConstructExpr>(Inner))
    return Code.construct(Construct, Address);
  Mem.store(Address, T, Code.evaluate(Init), nullptr);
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
