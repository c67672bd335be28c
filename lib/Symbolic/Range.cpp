//===- Range.cpp - Integers, C's integer types and intervals --------------===//

#include "Symbolic/Range.h"
#include "llvm/Support/ErrorHandling.h"
#include <cstdint>

namespace clang::cuda_launch::sym {

static constexpr Range False = Range::point(0);
static constexpr Range True = Range::point(1);
static constexpr Range Either = {0, 1};

std::string toString(Integer Value) {
  if (Value < 0)
    return "-" + toString(-Value);
  if (Value <= UINT64_MAX)
    return std::to_string(static_cast<uint64_t>(Value));
  return toString(Value / 10) + static_cast<char>('0' + Value % 10);
}

static Integer truncDiv(Integer Dividend, Integer Divisor) {
  return Dividend / Divisor;
}

Integer floorDiv(Integer Dividend, Integer Divisor) {
  Integer Quotient = Dividend / Divisor;
  bool RoundedUp =
      (Dividend < 0) != (Divisor < 0) && Quotient * Divisor != Dividend;
  return Quotient - RoundedUp;
}

Range IntegerType::range() const {
  Integer Count = Integer(1) << Width;
  return IsSigned ? Range{-Count / 2, Count / 2 - 1} : Range{0, Count - 1};
}

Integer IntegerType::wrap(Integer Value) const {
  Integer Min = range().Min;
  return ((Value - Min) & ((Integer(1) << Width) - 1)) + Min;
}

static Integer saturate(Integer Value) {
  return std::clamp(Value, -Range::Infinity, Range::Infinity);
}

static Integer saturatingMul(Integer A, Integer B) {
  Integer Product = 0;
  if (__builtin_mul_overflow(A, B, &Product))
    return (A < 0) == (B < 0) ? Range::Infinity : -Range::Infinity;
  return saturate(Product);
}

/// For an operation that is monotonic in each operand.
static Range atCorners(Range A, Range B, Integer (*Apply)(Integer, Integer)) {
  auto [Min, Max] = std::minmax({Apply(A.Min, B.Min), Apply(A.Min, B.Max),
                                 Apply(A.Max, B.Min), Apply(A.Max, B.Max)});
  return {Min, Max};
}

static Range quotient(Range A, Range B, Integer (*Divide)(Integer, Integer)) {
  if (B.is(0))
    return {};
  Range Negative = B.meet({B.Min, -1});
  Range Positive = B.meet({1, B.Max});
  if (Negative.isEmpty())
    return atCorners(A, Positive, Divide);
  if (Positive.isEmpty())
    return atCorners(A, Negative, Divide);
  return atCorners(A, Negative, Divide).join(atCorners(A, Positive, Divide));
}

static Range remainder(Range A, Range B, Integer (*Divide)(Integer, Integer)) {
  if (B.is(0))
    return {};
  if (B.isPoint()) {
    Integer Quotient = Divide(A.Min, B.Min);
    if (Quotient == Divide(A.Max, B.Min))
      return {A.Min - Quotient * B.Min, A.Max - Quotient * B.Min};
  }
  Integer Largest = std::max(-B.Min, B.Max) - 1;
  if (Divide == truncDiv)
    return Range{-Largest, Largest}.meet(A.join(False));
  if (B.Min < 0)
    return {-Largest, Largest};
  return {0, A.Min >= 0 ? std::min(A.Max, Largest) : Largest};
}

static Range bitwise(Op Kind, Range A, Range B) {
  if (A.isPoint() && B.isPoint())
    return Range::point(Kind == Op::BitAnd  ? A.Min & B.Min
                        : Kind == Op::BitOr ? A.Min | B.Min
                                            : A.Min ^ B.Min);
  if (Kind == Op::BitAnd && (A.Min >= 0 || B.Min >= 0))
    return {0, std::min(A.Min >= 0 ? A.Max : Range::Infinity,
                        B.Min >= 0 ? B.Max : Range::Infinity)};
  Range Both = A.join(B);
  Integer Limit = 1;
  while (Limit <= Both.Max || -Limit > Both.Min)
    Limit *= 2;
  return {Both.Min >= 0 ? 0 : saturate(-Limit), saturate(Limit - 1)};
}

static Range wrap(Range A, IntegerType Type) {
  Range Whole = Type.range();
  if (Whole.contains(A))
    return A;
  if (!A.isBounded())
    return Whole;
  Range Wrapped = {Type.wrap(A.Min), Type.wrap(A.Max)};
  return Wrapped.Max - Wrapped.Min == A.Max - A.Min ? Wrapped : Whole;
}

static Range arithmetic(Op Kind, Range A, Range B) {
  if (!A.isBounded() || !B.isBounded())
    return {};
  switch (Kind) {
  case Op::Add:
    return {saturate(A.Min + B.Min), saturate(A.Max + B.Max)};
  case Op::Sub:
    return {saturate(A.Min - B.Max), saturate(A.Max - B.Min)};
  case Op::Mul:
    return atCorners(A, B, saturatingMul);
  case Op::Div:
    return quotient(A, B, truncDiv);
  case Op::Rem:
    return remainder(A, B, truncDiv);
  case Op::FloorDiv:
    return quotient(A, B, floorDiv);
  case Op::FloorRem:
    return remainder(A, B, floorDiv);
  default:
    return bitwise(Kind, A, B);
  }
}

Range apply(Op Kind, Range A, Range B, Range C, IntegerType Type) {
  switch (Kind) {
  case Op::Constant:
  case Op::Symbol:
    llvm_unreachable("not an operation");
  case Op::Min:
  case Op::And:
    return {std::min(A.Min, B.Min), std::min(A.Max, B.Max)};
  case Op::Max:
  case Op::Or:
    return {std::max(A.Min, B.Min), std::max(A.Max, B.Max)};
  case Op::PowerOfTwo:
    A = A.meet({0, 63});
    return A.isEmpty() ? Range{}
                       : Range{Integer(1) << A.Min, Integer(1) << A.Max};
  case Op::Wrap:
    return wrap(A, Type);
  case Op::Less:
    if (A.Max < B.Min)
      return True;
    return A.Min >= B.Max && (A.isBounded() || B.isBounded()) ? False : Either;
  case Op::Equal:
    if (A.meet(B).isEmpty())
      return False;
    return A.isPoint() && B.isPoint() ? True : Either;
  case Op::Not:
    return {1 - A.Max, 1 - A.Min};
  case Op::Select:
    return A.is(1) ? B : A.is(0) ? C : B.join(C);
  default:
    return arithmetic(Kind, A, B);
  }
}

} // namespace clang::cuda_launch::sym
