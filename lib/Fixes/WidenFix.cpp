//===- WidenFix.cpp - Computes an index in 64 bits ------------------------===//

#include "Fixes/WidenFix.h"
#include "Source/Syntax.h"
#include "clang/AST/ParentMapContext.h"

namespace clang::cuda_launch {

/// Whether \p E, and the sum that it is a term of, goes straight into an
/// address or into 64 bits. Anywhere else a wider type may be cut again, or
/// pick another overload.
static bool isUsedWide(ASTContext &AST, const Expr *E) {
  for (;;) {
    DynTypedNodeList Parents = AST.getParents(*E);
    const auto *Parent = Parents.empty() ? nullptr : Parents[0].get<Expr>();
    if (!Parent)
      return false;
    if (isa<ArraySubscriptExpr>(Parent) || Parent->getType()->isPointerType())
      return !isa<CallExpr>(Parent);
    if (isa<CastExpr>(Parent))
      return Parent->getType()->isIntegerType() &&
             sizeOf(AST, Parent->getType()) == 8;
    const auto *Sum = dyn_cast<BinaryOperator>(Parent);
    if (!isa<ParenExpr>(Parent) && !(Sum && Sum->isAdditiveOp()))
      return false;
    E = Parent;
  }
}

/// Whether the step uses a variable that has wrapped already, as "i * 4" does
/// after "int i = blockIdx.x * blockDim.x".
static bool usesWrappedVariable(const Overflow &Found) {
  return findStep(Found.Wrapped.Step, [&](NumberRef N) {
    return N->Kind == Number::Step::Variable &&
           N->Value->has(sym::SymbolKind::Index) &&
           !Found.Example.evaluate(N->Operands[0]->Exact)
                .is(Found.Example.evaluate(N->Value).Min);
  });
}

static bool isProduct(const Stmt *S) {
  const auto *Binary = dyn_cast<BinaryOperator>(S);
  return Binary && Binary->getOpcode() == BO_Mul;
}

/// Whether \p S is a difference, or a signed value that is made unsigned.
static bool mayBeNegative(const ASTContext &AST, const Stmt *S) {
  if (const auto *Binary = dyn_cast<BinaryOperator>(S))
    return Binary->getOpcode() == BO_Sub;
  const auto *Cast = dyn_cast<ImplicitCastExpr>(S);
  return Cast && Cast->getCastKind() == CK_IntegralCast &&
         Cast->getSubExpr()->getType()->isSignedIntegerType() &&
         !Cast->isEvaluatable(AST);
}

/// Casts the first factor of each innermost product in the sum \p Whole.
static bool castFactors(const Expr *Whole, const WrappedStep &Wrapped,
                        FixProof &Proof) {
  // The cast must not turn a negative offset into a huge one.
  bool IsSigned = Wrapped.Widened ? cast<VarDecl>(Wrapped.Widened->Variable)
                                        ->getType()
                                        ->isSignedIntegerType()
                                  : Wrapped.Step->Type.IsSigned;
  UnitText &Text = Proof.text().of(Whole);
  // A file of C may not have size_t.
  StringRef Unsigned =
      Text.Code.ast().getLangOpts().CPlusPlus ? "size_t" : "unsigned long long";
  bool IsEditable = true;
  walkStmts(Whole, [&](const Stmt *S) {
    if (IsSigned && !Wrapped.Step->Type.IsSigned &&
        mayBeNegative(Text.Code.ast(), S))
      Proof.assume("the result is never negative");
    if (isa<Expr>(S) &&
        cast<Expr>(S)->getType()->getAs<SubstTemplateTypeParmType>())
      Proof.assume(
          "the template is used only with integers that are as narrow");
    const auto *Binary = dyn_cast<BinaryOperator>(S);
    if (!isProduct(S))
      return isa<ParenExpr, ImplicitCastExpr>(S) ||
             (Binary && Binary->isAdditiveOp());
    const Expr *First = Binary->getLHS()->IgnoreParenImpCasts();
    if (!isa<BinaryOperator>(First) || !containsStmt(First, isProduct))
      IsEditable &= Text.Editor.convert(
          Binary->getLHS(), IsSigned ? "long long" : Unsigned, Proof.edits());
    return true;
  });
  return IsEditable;
}

std::optional<ProposedFix> widen(const Overflow &Found, FixProof Proof) {
  const WrappedStep &Wrapped = Found.Wrapped;
  const auto *Whole = dyn_cast_or_null<BinaryOperator>(Wrapped.Step->Source);
  if (!Whole || Wrapped.Step->Kind != Number::Step::Operation ||
      Wrapped.What == WrappedStep::LoopIncrement || Wrapped.isStoredNarrow())
    return std::nullopt;
  if (!isUsedWide(Proof.text().of(Whole).Code.ast(), Whole) ||
      usesWrappedVariable(Found) || !castFactors(Whole, Wrapped, Proof))
    return std::nullopt;
  return Proof.conclude(Whole, "compute it in 64 bits");
}

} // namespace clang::cuda_launch
