//===- EvaluateOperator.cpp - The built-in operators ----------------------===//

#include "Evaluator/Evaluator.h"
#include "Source/Syntax.h"

namespace clang::cuda_launch {

using sym::Op;

Value Evaluator::element(const Value &Base, NumberRef Index, QualType Element,
                         bool Backwards) {
  // A size_t that has wrapped round steps backwards.
  if (Index->Value->range().Max > INT64_MAX)
    Index = Numbers.convert(Index, {64, true}, nullptr);
  int64_t Size = sizeOf(AST, Element);
  return advance(Base,
                 Numbers.compute(Op::Mul, Index,
                                 Numbers.constant(Backwards ? -Size : Size)));
}

Value Evaluator::evaluateSubscript(const ArraySubscriptExpr *E) {
  Value Base = evaluate(E->getBase());
  NumberRef Index = numberOf(evaluate(E->getIdx()), E->getIdx()->getType());
  if (!E->getBase()->getType()->isPointerType() ||
      E->getType()->isVariablyModifiedType())
    return unknown(E);
  return element(Base, Index, E->getType());
}

/// What \p N is the quotient of, if it is one.
static NumberRef dividendOf(NumberRef N) {
  N = N->origin();
  return N->is(Op::Div) || N->is(Op::FloorDiv) ? N->Operands[0] : nullptr;
}

Value Evaluator::integerArithmetic(BinaryOperatorKind Kind, NumberRef A,
                                   NumberRef B, QualType T, const Expr *E) {
  std::optional<sym::IntegerType> Type = integerType(AST, T);
  if (!Type)
    return {};
  auto Compute = [&](Op Operation, NumberRef Right) {
    return Numbers.compute(Operation, A, Right, Type, E);
  };
  auto PowerOfTwo = [&] {
    return Numbers.leaf(Terms.make(Op::PowerOfTwo, B->Value), B->Source);
  };
  // Both n % k and n / k * k show that the author has thought of the rest.
  auto NoteRemainder = [&](NumberRef Dividend, Term Divisor) {
    if (!Dividend->Value->has(sym::SymbolKind::Index))
      record(Remainder{Dividend->Value, Divisor});
  };

  switch (Kind) {
  case BO_Add:
    return Compute(Op::Add, B);
  case BO_Sub:
    return Compute(Op::Sub, B);
  case BO_Mul:
  case BO_Shl: {
    NumberRef Factor = Kind == BO_Mul ? B : PowerOfTwo();
    for (auto [Quotient, Other] : {std::pair(A, Factor), std::pair(Factor, A)})
      if (dividendOf(Quotient) &&
          Shared.Symbols.Ideal.areEqual(Quotient->origin()->Operands[1]->Value,
                                        Other->Value))
        NoteRemainder(dividendOf(Quotient), Other->Value);
    return Compute(Op::Mul, Factor);
  }
  case BO_Div:
    return Compute(Op::Div, B);
  case BO_Shr:
    return Compute(Op::FloorDiv, PowerOfTwo());
  case BO_Rem:
    NoteRemainder(A, B->Value);
    return Compute(Op::Rem, B);
  case BO_And:
    // The mask is either the low bits or all the others.
    if (std::optional<Integer> Mask = B->Value->value())
      NoteRemainder(A, Terms.constant(*Mask % 2 ? *Mask + 1 : *Mask & -*Mask));
    return Compute(Op::BitAnd, B);
  case BO_Or:
    return Compute(Op::BitOr, B);
  case BO_Xor:
    return Compute(Op::BitXor, B);
  default:
    return Heap.arbitrary(T);
  }
}

Value Evaluator::realArithmetic(BinaryOperatorKind Kind, Ratio A, Ratio B) {
  auto Times = [&](NumberRef X, NumberRef Y) {
    if (X->Value->is(1) || Y->Value->is(1))
      return X->Value->is(1) ? Y : X;
    return Numbers.compute(Op::Mul, X, Y);
  };
  switch (Kind) {
  case BO_Mul:
    return Ratio{Times(A.Numerator, B.Numerator),
                 Times(A.Denominator, B.Denominator)};
  case BO_Div:
    return Ratio{Times(A.Numerator, B.Denominator),
                 Times(A.Denominator, B.Numerator)};
  case BO_Add:
  case BO_Sub: {
    NumberRef Left = Times(A.Numerator, B.Denominator);
    NumberRef Right = Times(B.Numerator, A.Denominator);
    return Ratio{
        Numbers.compute(Kind == BO_Add ? Op::Add : Op::Sub, Left, Right),
        Times(A.Denominator, B.Denominator)};
  }
  default:
    return {};
  }
}

Value Evaluator::arithmetic(BinaryOperatorKind Kind, const Value &A,
                            const Value &B, QualType T, const Expr *E) {
  if (T->isPointerType()) {
    bool IsSwapped = A.number() != nullptr;
    return element(IsSwapped ? B : A, numberOf(IsSwapped ? A : B, AST.LongTy),
                   T->getPointeeType(), /*Backwards=*/Kind == BO_Sub);
  }
  if (A.number() && B.number())
    return integerArithmetic(Kind, A.number(), B.number(), T, E);
  if (A.as<Ratio>() && B.as<Ratio>())
    return realArithmetic(Kind, *A.as<Ratio>(), *B.as<Ratio>());
  // Where a literal such as 0.5 is all that is double, float does as well.
  auto IsDoubleVariable = [](const Stmt *S) {
    return isa<DeclRefExpr>(S) && isDouble(cast<Expr>(S)->getType());
  };
  if (isInKernel() && isDouble(T) && containsStmt(E, IsDoubleVariable))
    need(Feature::DoublePrecision, E);
  return Heap.arbitrary(T);
}

/// Adds the integers that \p V was computed from.
static void appendTerms(const Value &V, SmallVectorImpl<Term> &Terms) {
  if (const auto *Real = V.as<Ratio>())
    Terms.append({Real->Numerator->Value, Real->Denominator->Value});
  else if (const auto *P = V.as<Pointer>())
    Terms.push_back(P->Offset->Value);
}

Term Evaluator::compare(const BinaryOperator *E, const Value &A,
                        const Value &B) {
  NumberRef Left = A.number();
  NumberRef Right = B.number();
  const auto *P = A.as<Pointer>();
  const auto *Q = B.as<Pointer>();
  if (P && Q && P->Target == Q->Target) {
    Left = P->Offset;
    Right = Q->Offset;
  } else if (E->isEqualityOp() && ((P && !P->Target) || (Q && !Q->Target))) {
    Term IsSet = isTrue(P && !P->Target ? B : A);
    return E->getOpcode() == BO_NE ? IsSet : Terms.negate(IsSet);
  }
  if (!Left || !Right) {
    SmallVector<Term> Operands;
    appendTerms(A, Operands);
    appendTerms(B, Operands);
    return Terms.opaque({0, 1}, Operands);
  }

  BinaryOperatorKind Kind = E->getOpcode();
  bool IsReversed = Kind == BO_GT || Kind == BO_LE;
  Term Result = E->isEqualityOp() ? Terms.equal(Left->Value, Right->Value)
                : IsReversed      ? Terms.less(Right->Value, Left->Value)
                                  : Terms.less(Left->Value, Right->Value);
  if (Kind == BO_NE || Kind == BO_LE || Kind == BO_GE)
    Result = Terms.negate(Result);
  if (isInKernel() && E->isRelationalOp())
    record(Comparison{E, Left, Right, Result});
  return Result;
}

/// The variable or the field that \p E names, or null.
static const NamedDecl *assignedName(const Expr *E) {
  E = E->IgnoreParens();
  if (const auto *Ref = dyn_cast<DeclRefExpr>(E))
    return Ref->getDecl();
  const auto *Member = dyn_cast<MemberExpr>(E);
  return Member ? Member->getMemberDecl() : nullptr;
}

Value Evaluator::evaluateAssignment(const BinaryOperator *E) {
  const Expr *Target = E->getLHS();
  QualType T = Target->getType();
  Value New = evaluate(E->getRHS());
  Value Address = evaluate(Target);
  if (const auto *Compound = dyn_cast<CompoundAssignOperator>(E)) {
    Value Old = load(Address, T, Target);
    if (!AST.hasSameUnqualifiedType(T, Compound->getComputationLHSType()))
      Old = convert(Old, Compound->getComputationLHSType());
    QualType Computed = Compound->getComputationResultType();
    New = arithmetic(BinaryOperator::getOpForCompoundAssignment(E->getOpcode()),
                     Old, New, Computed, E);
    if (!AST.hasSameUnqualifiedType(T, Computed))
      New = convert(New, T, E);
  }
  if (const NamedDecl *Name = assignedName(Target); Name && New.number())
    New = Numbers.variable(Name, New.number(), E->getRHS());
  store(Address, T, New, Target);
  return Address;
}

Value Evaluator::evaluateBinary(const BinaryOperator *E) {
  if (E->isAssignmentOp())
    return evaluateAssignment(E);
  if (E->isLogicalOp()) {
    auto Right = [&]() -> Value {
      return Numbers.leaf(condition(E->getRHS()));
    };
    auto Decided = [&]() -> Value {
      return Numbers.constant(E->getOpcode() == BO_LOr);
    };
    Term Left = condition(E->getLHS());
    return branch(E->getOpcode() == BO_LAnd ? Left : Terms.negate(Left), Right,
                  Decided);
  }

  Value A = evaluate(E->getLHS());
  Value B = evaluate(E->getRHS());
  if (E->isCommaOp()) {
    if (const Expr *Left = E->getLHS();
        Left->isGLValue() && integerType(AST, Left->getType()) && !IsOnDevice)
      A = load(A, Left->getType(), nullptr);
    if (E->isGLValue() && integerType(AST, E->getType()))
      if (NumberRef Last = load(B, E->getType(), nullptr).number();
          Last && !IsOnDevice && !assignedBy(E->getRHS()))
        return temporary(E->getType(), Numbers.comma(A.number(), Last, E));
    return B.number() ? Numbers.comma(A.number(), B.number(), E) : B;
  }
  if (E->isRelationalOp() || E->isEqualityOp())
    return Numbers.leaf(compare(E, A, B), E);
  if (E->isPtrMemOp()) {
    forgetReachable(A, /*Escapes=*/false);
    return unknown(E);
  }
  if (const auto *P = A.as<Pointer>(), *Q = B.as<Pointer>();
      P && Q && P->Target == Q->Target)
    return Numbers.compute(Op::Div,
                           Numbers.compute(Op::Sub, P->Offset, Q->Offset),
                           Numbers.constant(sizeOf(
                               AST, E->getLHS()->getType()->getPointeeType())));
  return arithmetic(E->getOpcode(), A, B, E->getType(), E);
}

Value Evaluator::evaluateIncrement(const UnaryOperator *E) {
  const Expr *Target = E->getSubExpr();
  QualType T = Target->getType();
  Value Address = evaluate(Target);
  Value Old = load(Address, T, Target);
  store(Address, T,
        arithmetic(E->isIncrementOp() ? BO_Add : BO_Sub, Old,
                   Numbers.constant(1), T, E),
        Target);
  return E->isPrefix() ? Address : Old;
}

Value Evaluator::evaluateUnary(const UnaryOperator *E) {
  if (E->isIncrementDecrementOp())
    return evaluateIncrement(E);
  Value V = evaluate(E->getSubExpr());
  switch (E->getOpcode()) {
  case UO_AddrOf:
  case UO_Deref:
  case UO_Plus:
  case UO_Extension:
    return V;
  case UO_LNot:
    return Numbers.leaf(Terms.negate(isTrue(V)), E);
  case UO_Minus:
    return arithmetic(BO_Sub, Numbers.constant(0), V, E->getType(), E);
  case UO_Not:
    return arithmetic(BO_Sub, Numbers.constant(-1), V, E->getType(), E);
  default:
    return unknown(E);
  }
}

} // namespace clang::cuda_launch
