//===- OperatorEvaluator.cpp - Expressions with built-in operators --------===//

#include "Evaluator/OperatorEvaluator.h"
#include "Source/Syntax.h"

namespace clang::cuda_launch {

Value OperatorEvaluator::evaluateSubscript(const ArraySubscriptExpr *E) {
  Value Base = Code.evaluate(E->getBase());
  NumberRef Index =
      Values.numberOf(Code.evaluate(E->getIdx()), E->getIdx()->getType());
  if (!E->getBase()->getType()->isPointerType() ||
      E->getType()->isVariablyModifiedType())
    return Values.unknown(E);
  return Values.element(Base, Index, sizeOf(ast(), E->getType()));
}

/// The variable or the field that \p E names, or null.
static const NamedDecl *assignedName(const Expr *E) {
  E = E->IgnoreParens();
  if (const auto *Ref = dyn_cast<DeclRefExpr>(E))
    return Ref->getDecl();
  const auto *Member = dyn_cast<MemberExpr>(E);
  return Member ? Member->getMemberDecl() : nullptr;
}

Value OperatorEvaluator::evaluateAssignment(const BinaryOperator *E) {
  const Expr *Target = E->getLHS();
  QualType T = Target->getType();
  Value New = Code.evaluate(E->getRHS());
  Value Address = Code.evaluate(Target);
  if (const auto *Compound = dyn_cast<CompoundAssignOperator>(E)) {
    Value Old = Mem.load(Address, T, Target);
    if (!ast().hasSameUnqualifiedType(T, Compound->getComputationLHSType()))
      Old = Math.convert(Old, Compound->getComputationLHSType());
    QualType Computed = Compound->getComputationResultType();
    New =
        Math.compute(BinaryOperator::getOpForCompoundAssignment(E->getOpcode()),
                     Old, New, Computed, E);
    if (!ast().hasSameUnqualifiedType(T, Computed))
      New = Math.convert(New, T, E);
  }
  if (const NamedDecl *Name = assignedName(Target); Name && New.number())
    New = Numbers.variable(Name, New.number(), E->getRHS());
  Mem.store(Address, T, New, Target);
  // In C an assignment is no lvalue.
  return E->isGLValue() ? Address : New;
}

Value OperatorEvaluator::evaluateLogical(const BinaryOperator *E) {
  bool IsOr = E->getOpcode() == BO_LOr;
  Term Left = Code.condition(E->getLHS());
  return Run.branch(
      IsOr ? Terms.negate(Left) : Left,
      [&] { return Numbers.leaf(Code.condition(E->getRHS())); },
      [&] { return Numbers.constant(IsOr); });
}

/// The result remembers the operand that was dropped, so that a grid of
/// (columns, rows) can be told from one of just rows.
Value OperatorEvaluator::applyComma(const BinaryOperator *E, Value Left,
                                    const Value &Right) {
  auto IsIntegerVariable = [&](const Expr *Operand) {
    return Operand->isGLValue() && integerType(ast(), Operand->getType());
  };
  if (IsIntegerVariable(E->getLHS()) && !Run.isOnDevice())
    Left = Mem.load(Left, E->getLHS()->getType(), nullptr);
  if (IsIntegerVariable(E))
    if (NumberRef Last = Mem.load(Right, E->getType(), nullptr).number();
        Last && !Run.isOnDevice() && !assignedBy(E->getRHS()))
      return Mem.temporary(E->getType(), Numbers.comma(Left.number(), Last, E));
  return Right.number() ? Numbers.comma(Left.number(), Right.number(), E)
                        : Right;
}

Value OperatorEvaluator::evaluateBinary(const BinaryOperator *E) {
  if (E->isAssignmentOp())
    return evaluateAssignment(E);
  if (E->isLogicalOp())
    return evaluateLogical(E);

  Value A =
      E->isCommaOp() ? Vars.discard(E->getLHS()) : Code.evaluate(E->getLHS());
  Value B = Code.evaluate(E->getRHS());
  if (E->isCommaOp())
    return applyComma(E, A, B);
  if (E->isRelationalOp() || E->isEqualityOp())
    return Numbers.leaf(Math.compare(E, A, B), E);
  if (E->isPtrMemOp()) {
    Mem.expose(A, Exposure::Once);
    return Values.unknown(E);
  }
  if (const auto *P = A.as<Pointer>(), *Q = B.as<Pointer>();
      P && Q && P->Target == Q->Target)
    return Numbers.compute(
        sym::Op::Div, Numbers.compute(sym::Op::Sub, P->Offset, Q->Offset),
        Numbers.constant(
            sizeOf(ast(), E->getLHS()->getType()->getPointeeType())));
  return Math.compute(E->getOpcode(), A, B, E->getType(), E);
}

Value OperatorEvaluator::evaluateIncrement(const UnaryOperator *E) {
  const Expr *Target = E->getSubExpr();
  QualType T = Target->getType();
  Value Address = Code.evaluate(Target);
  Value Old = Mem.load(Address, T, Target);
  Value New = Math.compute(E->isIncrementOp() ? BO_Add : BO_Sub, Old,
                           Numbers.constant(1), T, E);
  Mem.store(Address, T, New, Target);
  return E->isGLValue() ? Address : E->isPrefix() ? New : Old;
}

Value OperatorEvaluator::evaluateUnary(const UnaryOperator *E) {
  if (E->isIncrementDecrementOp())
    return evaluateIncrement(E);
  Value V = Code.evaluate(E->getSubExpr());
  switch (E->getOpcode()) {
  case UO_AddrOf:
  case UO_Deref:
  case UO_Plus:
  case UO_Extension:
    return V;
  case UO_LNot:
    return Numbers.leaf(Terms.negate(Values.isTrue(V)), E);
  case UO_Minus:
    return Math.compute(BO_Sub, Numbers.constant(0), V, E->getType(), E);
  case UO_Not:
    return Math.compute(BO_Sub, Numbers.constant(-1), V, E->getType(), E);
  default:
    return Values.unknown(E);
  }
}

} // namespace clang::cuda_launch
