//===- IndexOverflowCheck.cpp - An index computed in too few bits ---------===//

#include "Checks/Framework/LaunchCheck.h"
#include "Checks/Framework/Wording.h"
#include "Faults/Overflow.h"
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

/// Widens the first factor of each product in the step. That is enough only if
/// the whole step is one expression, whose result is not narrowed again. A
/// value that fitted stays the same, so no launch needs to be asked.
static std::optional<ProposedFix> widen(const Overflow &Wrapped,
                                        FixProof Proof) {
  const auto *Whole = dyn_cast_or_null<BinaryOperator>(Wrapped.Step->Source);
  if (!Whole || Wrapped.Step->Kind != Number::Step::Operation ||
      Wrapped.What == Overflow::LoopIncrement || Wrapped.IsStoredNarrow ||
      !isUsedWide(Proof.file().ast(), Whole))
    return std::nullopt;
  bool IsNarrowedInside = findStep(Wrapped.Step, [&](NumberRef N) {
    return N->Kind == Number::Step::Variable &&
           N->Value->has(sym::SymbolKind::Index) &&
           !Wrapped.Example.evaluate(N->Operands[0]->Exact)
                .is(Wrapped.Example.evaluate(N->Value).Min);
  });
  if (IsNarrowedInside)
    return std::nullopt;

  // The cast must not turn a negative offset into a huge one.
  bool IsSigned = Wrapped.Widened ? cast<VarDecl>(Wrapped.Widened->Variable)
                                        ->getType()
                                        ->isSignedIntegerType()
                                  : Wrapped.Step->Type.IsSigned;
  StringRef Opening =
      IsSigned ? "static_cast<long long>(" : "static_cast<size_t>(";
  bool IsEditable = true;
  walkStmts(Whole, [&](const Stmt *S) {
    const auto *Binary = dyn_cast<BinaryOperator>(S);
    const auto *Cast = dyn_cast<ImplicitCastExpr>(S);
    bool MayBeNegative =
        (Binary && Binary->getOpcode() == BO_Sub) ||
        (Cast && Cast->getCastKind() == CK_IntegralCast &&
         Cast->getSubExpr()->getType()->isSignedIntegerType() &&
         !Cast->isEvaluatable(Proof.file().ast()));
    if (MayBeNegative && IsSigned && !Wrapped.Step->Type.IsSigned)
      Proof.assume("the result is never negative");
    if (isa<Expr>(S) &&
        cast<Expr>(S)->getType()->getAs<SubstTemplateTypeParmType>())
      Proof.assume(
          "the template is used only with integers that are as narrow");
    if (!Binary || Binary->getOpcode() != BO_Mul)
      return isa<ParenExpr, ImplicitCastExpr>(S) ||
             (Binary && Binary->isAdditiveOp());
    const auto *Inner =
        dyn_cast<BinaryOperator>(Binary->getLHS()->IgnoreParenImpCasts());
    bool HoldsProduct =
        Inner && containsStmt(Inner, [](const Stmt *Part) {
          return isa<BinaryOperator>(Part) &&
                 cast<BinaryOperator>(Part)->getOpcode() == BO_Mul;
        });
    if (!HoldsProduct)
      IsEditable &= Proof.editor().surround(Binary->getLHS(), Opening, ")",
                                            Proof.edits());
    return true;
  });
  if (!IsEditable)
    return std::nullopt;
  return Proof.conclude(Whole->getBeginLoc(), "compute it in 64 bits");
}

namespace {

class IndexOverflowCheck : public LaunchCheck {
public:
  using LaunchCheck::LaunchCheck;

private:
  CheckResult judge(const LaunchFacts &Facts) override {
    Overflow Wrapped = findOverflow(Facts, isStrict());
    if (!shouldReport(Wrapped))
      return silence(Wrapped.Occurs, "every index fits its type",
                     Facts.Kernel.doubtOnAccesses().empty()
                         ? "an index is not known, or nothing bounds it"
                         : Facts.Kernel.doubtOnAccesses());

    NumberRef Step = Wrapped.Step;
    const Expr *Source = writtenSource(file().ast(), Step);
    StringRef What = Wrapped.What == Overflow::Index ? "index"
                     : Wrapped.What == Overflow::LoopIncrement
                         ? "loop's counter"
                         : "size";
    WitnessedFinding Found(Facts.L, Wrapped.Example,
                           (Source ? Source : Facts.L.Place)->getBeginLoc(),
                           "this " + What + " should reach " +
                               valueIn(Wrapped.Example, Wrapped.Wanted) +
                               ", but is computed in 32 bits and wraps to " +
                               valueIn(Wrapped.Example, Step->Value));
    if (Wrapped.What == Overflow::AllocationSize)
      Found.note(Facts.L.Place->getBeginLoc(),
                 "the buffer is given to this launch");
    else
      Found.noteLaunch("", Wrapped.Wanted);
    if (Wrapped.Widened)
      Found.note(Wrapped.Widened->Variable->getLocation(),
                 "'" + nameOf(Wrapped.Widened->Variable) +
                     "' has 64 bits, but gets the result too late");
    Found.Propose = [Wrapped](FixProof Proof) {
      return widen(Wrapped, std::move(Proof));
    };
    return Found.noteCaller();
  }
};

} // namespace

DEFINE_CHECK(IndexOverflow)

} // namespace clang::cuda_launch
