//===- SourcePlaces.cpp - Where an access or a number is written ----------===//

#include "Faults/SourcePlaces.h"
#include "Source/Syntax.h"
#include "clang/Basic/SourceManager.h"

namespace clang::cuda_launch {

const Expr *findBuffer(const Launch &L, const Access &A) {
  const Object &Target = *A.Address.Target;
  // In "add(out, in)" the access may be to either argument.
  auto IsAnotherBuffer = [&](const Expr *E) {
    const auto *Parameter = dyn_cast_or_null<ParmVarDecl>(baseVariable(E));
    if (!Parameter || Parameter->getDeclContext() != L.Kernel->getDefinition())
      return false;
    const auto *Given =
        L.Arguments[Parameter->getFunctionScopeIndex()].as<Pointer>();
    return A.Stack && Given && Given->Target != &Target;
  };
  const Expr *Named = nullptr;
  auto Search = [&](const Stmt *S) {
    const auto *E = dyn_cast<Expr>(S);
    if (!Named && isa<DeclRefExpr, MemberExpr>(S) && !IsAnotherBuffer(E) &&
        (E->getType()->isPointerType() || E->getType()->isArrayType()))
      Named = E;
    return !Named;
  };
  if (!Target.isShared() && !placeInFunctor(L, A))
    walkStmts(A.inKernel(), Search);
  // A functor or a lambda holds the pointer itself.
  walkStmts(A.Source, Search);

  // After "float4 *wide = (float4 *)data", the buffer is still called data.
  const auto *Ref = dyn_cast_or_null<DeclRefExpr>(Named);
  const auto *Alias = Ref ? dyn_cast<VarDecl>(Ref->getDecl()) : nullptr;
  if (Alias && Alias->isLocalVarDecl() && Alias->hasInit() &&
      isa<ExplicitCastExpr>(Alias->getInit()->IgnoreParenImpCasts())) {
    const Expr *View = std::exchange(Named, nullptr);
    walkStmts(Alias->getInit(), Search);
    const Type *Element =
        Named ? Named->getType()->getPointeeOrArrayElementType() : nullptr;
    if (!Element || Element->isVoidType() || Element->isCharType())
      Named = View;
  }
  return Named;
}

const Expr *placeInFunctor(const Launch &L, const Access &A) {
  auto IsArgument = [&](const FunctionDecl *Callee) {
    const auto *Method = dyn_cast<CXXMethodDecl>(Callee);
    return Method && L.Kernel->isTemplateInstantiation() &&
           llvm::any_of(L.Kernel->parameters(), [&](const ParmVarDecl *P) {
             return declaresSameEntity(P->getType()->getAsCXXRecordDecl(),
                                       Method->getParent());
           });
  };
  // Through layers of functors, the innermost is the caller's own.
  const Expr *Place = A.Source;
  const Expr *Found = nullptr;
  bool IsGiven = false;
  for (const CallSite *Site = A.Stack; Site; Site = Site->Caller) {
    bool IsCall = Site->Callee->getOverloadedOperator() == OO_Call &&
                  !Site->Callee->getReturnType()->isReferenceType();
    if (!Found && IsCall)
      Found = Place;
    IsGiven = IsCall && IsArgument(Site->Callee);
    Place = Site->Call;
  }
  return IsGiven ? Found : nullptr;
}

const Expr *writtenSource(const Program &Units, NumberRef N) {
  for (; N; N = N->isTransparent() ? N->Operands[0] : nullptr)
    if (N->Source && N->Source->getBeginLoc().isValid() &&
        !Units.unitOf(N->Source).ast().getSourceManager().isInSystemHeader(
            N->Source->getBeginLoc()))
      return N->Source;
  return nullptr;
}

} // namespace clang::cuda_launch
