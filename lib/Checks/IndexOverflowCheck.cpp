//===- IndexOverflowCheck.cpp - An index computed in too few bits ---------===//

#include "LaunchCheck.h"
#include "SourceEditor.h"
#include "Wording.h"
#include "cuda-launch/Analysis/Overflow.h"
#include "cuda-launch/Analysis/Syntax.h"

namespace clang::cuda_launch {

/// Widens the first factor of each product in the step. That is enough only if
/// the whole step is one expression, whose result is not narrowed again.
static Fix widen(const ASTContext &AST, const Overflow &Wrapped) {
  const auto *Whole = dyn_cast_or_null<BinaryOperator>(Wrapped.Step->Source);
  if (!Whole || Wrapped.Step->Kind != Number::Step::Operation ||
      Wrapped.What == Overflow::LoopIncrement)
    return {};
  bool IsNarrowedInside = findStep(Wrapped.Step, [&](NumberRef N) {
    return N->Kind == Number::Step::Variable &&
           N->Value->has(sym::SymbolKind::Index) &&
           !Wrapped.Example.evaluate(N->Operands[0]->Exact)
                .is(Wrapped.Example.evaluate(N->Value).Min);
  });
  if (IsNarrowedInside)
    return {};

  // The cast must not turn a negative offset into a huge one.
  bool IsSigned = Wrapped.Widened ? cast<VarDecl>(Wrapped.Widened->Variable)
                                        ->getType()
                                        ->isSignedIntegerType()
                                  : Wrapped.Step->Type.IsSigned;
  StringRef Cast =
      IsSigned ? "static_cast<long long>(" : "static_cast<size_t>(";
  SourceEditor Editor(AST);
  Fix Edits;
  bool IsEditable = true;
  walkStmts(Whole, [&](const Stmt *S) {
    const auto *Binary = dyn_cast<BinaryOperator>(S);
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
      IsEditable &= Editor.surround(Binary->getLHS(), Cast, ")", Edits);
    return true;
  });
  return IsEditable ? Edits : Fix();
}

namespace {

class IndexOverflowCheck : public LaunchCheck {
public:
  using LaunchCheck::LaunchCheck;

private:
  Judgement judge(const LaunchFacts &Facts) override {
    Overflow Wrapped = findOverflow(Facts, isStrict());
    if (!shouldReport(Wrapped))
      return silence(Wrapped.Result, "every index fits its type",
                     Facts.Kernel.isComplete()
                         ? "an index is not known, or nothing bounds it"
                         : Facts.Kernel.Gap);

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
    if (!Wrapped.IsStoredNarrow)
      Found.Remedy = widen(file().ast(), Wrapped);
    return Found.noteCaller();
  }
};

} // namespace

DEFINE_CHECK(IndexOverflow)

} // namespace clang::cuda_launch
