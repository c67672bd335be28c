//===- RestrictedUse.cpp - The __restrict__ parameters behind an access ---===//

#include "Faults/RestrictedUse.h"
#include "Source/Syntax.h"
#include "clang/AST/ExprCXX.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallPtrSet.h"

namespace clang::cuda_launch {

static bool isRestricted(const ParmVarDecl *Parameter) {
  return Parameter->getType().isRestrictQualified();
}

bool isUnderRestrictedCall(const Access &A) {
  for (const CallSite *Site = A.Stack; Site; Site = Site->Caller)
    if (llvm::count_if(Site->Callee->parameters(), isRestricted) > 1)
      return true;
  return false;
}

/// Whether \p Pointer may be made to point into something else.
static bool isReseated(const VarDecl *Pointer) {
  const auto *Owner = dyn_cast<FunctionDecl>(Pointer->getDeclContext());
  return !Owner ||
         (Pointer->getType()->isPointerType() &&
          containsStmt(Owner->getBody(), [&](const Stmt *S) {
            const auto *Store = dyn_cast<BinaryOperator>(S);
            const auto *Ref =
                Store && Store->getOpcode() == BO_Assign
                    ? dyn_cast<DeclRefExpr>(Store->getLHS()->IgnoreParens())
                    : nullptr;
            return Ref && Ref->getDecl() == Pointer;
          }));
}

/// The part of \p E that its address comes from; null if that is loaded from
/// memory, or is not known.
static const Expr *addressSource(const Expr *E) {
  if (const auto *Cast = dyn_cast<CastExpr>(E)) {
    bool Loads = Cast->getCastKind() == CK_LValueToRValue &&
                 !isa<DeclRefExpr>(Cast->getSubExpr()->IgnoreParens());
    return Loads ? nullptr : Cast->getSubExpr();
  }
  if (const auto *Element = dyn_cast<ArraySubscriptExpr>(E))
    return Element->getBase();
  if (const auto *Member = dyn_cast<MemberExpr>(E))
    return Member->getBase();
  if (const auto *Unary = dyn_cast<UnaryOperator>(E))
    return Unary->getSubExpr();
  if (const auto *Sum = dyn_cast<BinaryOperator>(E); Sum && Sum->isAdditiveOp())
    return Sum->getLHS()->getType()->isPointerType() ? Sum->getLHS()
                                                     : Sum->getRHS();
  return nullptr;
}

/// The parameter that the address or the lvalue \p E is based on, or null.
static const ParmVarDecl *baseParameter(const Expr *E) {
  llvm::SmallPtrSet<const VarDecl *, 4> Seen;
  while (E) {
    const auto *Ref = dyn_cast<DeclRefExpr>(E->IgnoreParens());
    if (!Ref) {
      E = addressSource(E->IgnoreParens());
      continue;
    }
    const auto *Variable = dyn_cast<VarDecl>(Ref->getDecl());
    if (!Variable || !Seen.insert(Variable).second || isReseated(Variable))
      return nullptr;
    if (const auto *Parameter = dyn_cast<ParmVarDecl>(Variable))
      return Parameter;
    E = Variable->getInit();
  }
  return nullptr;
}

/// What \p Site passes for \p Parameter, or null.
static const Expr *argumentFor(const CallSite &Site,
                               const ParmVarDecl *Parameter) {
  const auto *Call = dyn_cast<CallExpr>(Site.Call);
  if (!Call || Call->getNumArgs() < Site.Callee->getNumParams())
    return nullptr;
  // The object of an operator comes first among the arguments.
  unsigned Skipped = isa<CXXOperatorCallExpr>(Call)
                         ? Call->getNumArgs() - Site.Callee->getNumParams()
                         : 0;
  return Call->getArg(Skipped + Parameter->getFunctionScopeIndex());
}

SmallVector<RestrictedUse, 2> restrictedUsesOf(const Access &A) {
  SmallVector<RestrictedUse, 2> Uses;
  const ParmVarDecl *Base = baseParameter(A.Source->IgnoreParenImpCasts());
  for (const CallSite *Site = A.Stack; Site && Base; Site = Site->Caller) {
    // A lambda may have captured it from further out.
    if (Base->getDeclContext() != Site->Callee)
      continue;
    if (isRestricted(Base))
      Uses.push_back({Site, Base});
    Base = baseParameter(argumentFor(*Site, Base));
  }
  return Uses;
}

} // namespace clang::cuda_launch
