//===- Simplify.cpp - Rewrites that keep a term's value -------------------===//

#include "Symbolic/Term.h"

using namespace llvm;

namespace clang::cuda_launch::sym {

// Each function here returns null if it has nothing simpler.

bool TermContext::areOpposite(Term A, Term B) const {
  return (A->op() == Op::Not && A->operand(0) == B) ||
         (B->op() == Op::Not && B->operand(0) == A) || Negations.lookup(A) == B;
}

static bool isTruthValue(Term T) { return Range{0, 1}.contains(T->range()); }

static bool isPowerOfTwo(Integer Value) {
  return Value > 0 && (Value & (Value - 1)) == 0;
}

static bool isCommutative(Op Kind) {
  return is_contained({Op::Add, Op::Mul, Op::Min, Op::Max, Op::BitAnd,
                       Op::BitOr, Op::BitXor, Op::Equal, Op::And, Op::Or},
                      Kind);
}

/// Constants go last, and the rest by age.
static bool isOutOfOrder(Term A, Term B) {
  return std::pair(A->isConstant(), A->id()) >
         std::pair(B->isConstant(), B->id());
}

Term TermContext::simplifyArithmetic(Op Kind, Term A, Term B) {
  Range Left = A->range();
  Range Right = B->range();
  switch (Kind) {
  case Op::Add:
    if (B->is(0))
      return A;
    if (B->isConstant() && A->op() == Op::Add && A->operand(1)->isConstant())
      return add(A->operand(0), add(A->operand(1), B));
    return nullptr;
  case Op::Sub:
    if (A == B)
      return constant(0);
    return B->isConstant() ? add(A, -*B->value()) : nullptr;
  case Op::Mul:
  case Op::Div:
    return B->is(1) ? A : nullptr;
  case Op::Rem:
    return Left.Min >= 0 && Left.Max < Right.Min ? A : nullptr;
  case Op::FloorDiv:
    return Left.Min >= 0 && Right.Min > 0 ? div(A, B) : nullptr;
  case Op::FloorRem:
    return Left.Min >= 0 && Right.Min > 0 ? rem(A, B) : nullptr;
  case Op::Min:
    return A == B || Left.Max <= Right.Min ? A
           : Right.Max <= Left.Min         ? B
                                           : nullptr;
  case Op::Max:
    return A == B || Left.Min >= Right.Max ? A
           : Right.Min >= Left.Max         ? B
                                           : nullptr;
  case Op::BitAnd:
    if (isTruthValue(A) && isTruthValue(B))
      return both(A, B);
    if (B->isConstant() && isPowerOfTwo(Right.Min + 1))
      return make(Op::FloorRem, {A, add(B, 1)});
    if (B->isConstant() && isPowerOfTwo(-Right.Min)) {
      Term Step = constant(-Right.Min);
      return mul(make(Op::FloorDiv, {A, Step}), Step);
    }
    return nullptr;
  case Op::BitOr:
    if (isTruthValue(A) && isTruthValue(B))
      return either(A, B);
    [[fallthrough]];
  default:
    return B->is(0) ? A : nullptr;
  }
}

Term TermContext::simplifyLogic(Op Kind, Term A, Term B) {
  bool IsAnd = Kind == Op::And;
  if (A == B || B->is(IsAnd))
    return A;
  if (areOpposite(A, B))
    return truth(!IsAnd);

  // The ways out of nested branches: "a or (not a and b)" is "a or b".
  Op Dual = IsAnd ? Op::Or : Op::And;
  for (auto [Outer, Inner] : {std::pair(A, B), std::pair(B, A)}) {
    if (Inner->op() != Dual)
      continue;
    for (unsigned Side : {0, 1}) {
      if (Inner->operand(Side) == Outer)
        return Outer;
      if (areOpposite(Inner->operand(Side), Outer))
        return make(Kind, {Outer, Inner->operand(1 - Side)});
    }
  }
  return nullptr;
}

/// Keeps conditions in negation normal form, so that the conjuncts of a negated
/// guard lie at the top.
Term TermContext::negateJunction(Term Junction) {
  if (Term Known = Negations.lookup(Junction))
    return Known;
  Term Left = negate(Junction->operand(0));
  Term Right = negate(Junction->operand(1));
  Term Result =
      Junction->op() == Op::And ? either(Left, Right) : both(Left, Right);
  Negations[Junction] = Result;
  Negations.try_emplace(Result, Junction);
  return Result;
}

Term TermContext::simplifySelect(Term If, Term Then, Term Else) {
  if (If->is(1) || Then == Else)
    return Then;
  if (If->is(0))
    return Else;
  if (If->op() == Op::Not)
    return select(If->operand(0), Else, Then);
  if (Then->op() == Op::Select && Then->operand(0) == If)
    return select(If, Then->operand(1), Else);
  if (Else->op() == Op::Select && Else->operand(0) == If)
    return select(If, Then, Else->operand(2));
  if (isTruthValue(Then) && isTruthValue(Else)) {
    Term Taken = both(If, Then);
    return either(Taken, both(negate(If), Else));
  }
  if (If->op() != Op::Less)
    return nullptr;
  if (If->operand(0) == Then && If->operand(1) == Else)
    return make(Op::Min, {Then, Else});
  if (If->operand(0) == Else && If->operand(1) == Then)
    return make(Op::Max, {Then, Else});
  return nullptr;
}

Term TermContext::simplifyWrap(Term A, IntegerType Type) {
  if (Type.range().contains(A->range()))
    return A;
  if (A->op() == Op::Wrap && A->type().Width >= Type.Width)
    return wrap(A->operand(0), Type);
  if (!is_contained({Op::Add, Op::Sub, Op::Mul}, A->op()))
    return nullptr;

  // A negative operand that was made unsigned looks huge, and the result would
  // seem to overflow. The outer conversion gives the same without that step.
  auto AsSigned = [&](Term Operand) {
    if (Operand->isConstant() && *Operand->value() <= Type.range().Max &&
        *Operand->value() > Type.range().Max - 0xffff && Type.Width >= 32)
      return constant(*Operand->value() - (Integer(1) << Type.Width));
    bool WasSigned = Operand->op() == Op::Wrap &&
                     Operand->type().Width >= Type.Width &&
                     Operand->operand(0)->range().Min < 0;
    return WasSigned ? Operand->operand(0) : Operand;
  };
  if (Type.IsSigned)
    return nullptr;
  Term Left = AsSigned(A->operand(0));
  Term Right = AsSigned(A->operand(1));
  if (Left == A->operand(0) && Right == A->operand(1))
    return nullptr;
  return wrap(make(A->op(), {Left, Right}), Type);
}

Term TermContext::simplify(Op Kind, ArrayRef<Term> Operands, IntegerType Type) {
  Term A = Operands.front();
  Term B = Operands.back();
  if (isCommutative(Kind) && isOutOfOrder(A, B))
    return make(Kind, {B, A});

  switch (Kind) {
  case Op::PowerOfTwo:
    return nullptr;
  case Op::Wrap:
    return simplifyWrap(A, Type);
  case Op::Less:
    return A == B ? truth(false) : nullptr;
  case Op::Equal:
    if (A == B)
      return truth(true);
    if (isTruthValue(A) && B->isConstant())
      return B->is(1) ? A : negate(A);
    return nullptr;
  case Op::Not:
    if (A->op() == Op::And || A->op() == Op::Or)
      return negateJunction(A);
    return A->op() == Op::Not ? A->operand(0) : nullptr;
  case Op::And:
  case Op::Or:
    return simplifyLogic(Kind, A, B);
  case Op::Select:
    return simplifySelect(A, Operands[1], B);
  default:
    return simplifyArithmetic(Kind, A, B);
  }
}

} // namespace clang::cuda_launch::sym
