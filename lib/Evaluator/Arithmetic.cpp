//===- Arithmetic.cpp - What the built-in operators do to values ----------===//

#include "Evaluator/Arithmetic.h"
#include "Models/FeatureModels.h"
#include "Source/Syntax.h"

namespace clang::cuda_launch {

using sym::Op;

Value Arithmetic::convert(const Value &V, QualType To, const Expr *Source) {
  if (To->isBooleanType())
    return Numbers.leaf(Values.isTrue(V), Source);
  const auto *Real = V.as<Ratio>();
  if (std::optional<sym::IntegerType> Type = integerType(ast(), To)) {
    NumberRef N = V.number();
    if (Real && Real->Floor)
      N = Real->Floor;
    else if (Real && Real->Denominator->Value->is(1))
      N = Real->Numerator;
    else if (Real)
      N = Numbers.compute(sym::Op::Div, Real->Numerator, Real->Denominator,
                          std::nullopt, Source);
    return N ? Numbers.convert(N, *Type, Source) : Values.derive(To, V);
  }
  if (!V.number())
    return V;
  // Only sizes are worth following through floating point.
  if (Run.isInKernel())
    Run.record(Use{V.number()->Value});
  else if (To->isRealFloatingType())
    return Ratio{V.number(), Numbers.constant(1)};
  return To->isRealFloatingType() ? Values.derive(To, V) : Value();
}

static std::optional<Op> operationOf(BinaryOperatorKind Kind) {
  switch (Kind) {
  case BO_Add:
    return Op::Add;
  case BO_Sub:
    return Op::Sub;
  case BO_Mul:
  case BO_Shl:
    return Op::Mul;
  case BO_Div:
    return Op::Div;
  case BO_Shr:
    return Op::FloorDiv;
  case BO_Rem:
    return Op::Rem;
  case BO_And:
    return Op::BitAnd;
  case BO_Or:
    return Op::BitOr;
  case BO_Xor:
    return Op::BitXor;
  default:
    return std::nullopt;
  }
}

Value Arithmetic::onIntegers(BinaryOperatorKind Kind, NumberRef A, NumberRef B,
                             QualType T, const Expr *E) {
  std::optional<sym::IntegerType> Type = integerType(ast(), T);
  if (!Type)
    return {};
  std::optional<Op> Operation = operationOf(Kind);
  if (!Operation)
    return Values.arbitrary(T);
  if (BinaryOperator::isShiftOp(Kind))
    B = Numbers.leaf(Terms.make(Op::PowerOfTwo, B->Value), B->Source);
  NumberRef Result = Numbers.compute(*Operation, A, B, Type, E);
  Run.record(Calculation{Result});
  return Result;
}

Value Arithmetic::onRatios(BinaryOperatorKind Kind, Ratio A, Ratio B) {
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

Value Arithmetic::compute(BinaryOperatorKind Kind, const Value &A,
                          const Value &B, QualType T, const Expr *E) {
  if (T->isPointerType()) {
    bool IsSwapped = A.number() != nullptr;
    int64_t Size = sizeOf(ast(), T->getPointeeType());
    return Values.element(IsSwapped ? B : A,
                          Values.numberOf(IsSwapped ? A : B, ast().LongTy),
                          Kind == BO_Sub ? -Size : Size);
  }
  if (A.number() && B.number())
    return onIntegers(Kind, A.number(), B.number(), T, E);
  if (A.as<Ratio>() && B.as<Ratio>())
    return onRatios(Kind, *A.as<Ratio>(), *B.as<Ratio>());
  if (Run.isInKernel())
    if (std::optional<Feature> Needed = featureOfArithmetic(E, T))
      Run.need(*Needed, E);
  return Values.derive(T, {A, B});
}

/// Adds the integers that \p V was computed from.
static void appendTerms(const Value &V, SmallVectorImpl<Term> &Terms) {
  if (const auto *Real = V.as<Ratio>())
    Terms.append({Real->Numerator->Value, Real->Denominator->Value});
  else if (const auto *P = V.as<Pointer>())
    Terms.push_back(P->Offset->Value);
}

Term Arithmetic::compare(const BinaryOperator *E, const Value &A,
                         const Value &B) {
  NumberRef Left = A.number();
  NumberRef Right = B.number();
  const auto *P = A.as<Pointer>();
  const auto *Q = B.as<Pointer>();
  if (P && Q && P->Target == Q->Target) {
    Left = P->Offset;
    Right = Q->Offset;
  } else if (E->isEqualityOp() && ((P && !P->Target) || (Q && !Q->Target))) {
    Term IsSet = Values.isTrue(P && !P->Target ? B : A);
    return E->getOpcode() == BO_NE ? IsSet : Terms.negate(IsSet);
  }
  if (A.as<Datum>() || B.as<Datum>())
    return Values.derive(ast().BoolTy, {A, B}).number()->Value;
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
  if (Run.isInKernel() && E->isRelationalOp())
    Run.record(Comparison{E, Left, Right, Result, Run.reached()});
  return Result;
}

} // namespace clang::cuda_launch
