//===- Lane.cpp - One thread's value, and those of a whole block ----------===//

#include "Replay/Lane.h"

namespace clang::cuda_launch {

using sym::Integer;
using sym::Op;

Lane blend(const Lane &A, const Lane &B, Provenance &Flow) {
  return {mixHash(A.Number, B.Number), Flow.join(A.From, B.From),
          std::max({A.How, B.How, Knowledge::Fixed})};
}

Lane choose(const Lane &If, const Lane &Then, const Lane &Else,
            Provenance &Flow) {
  if (If.isKnown())
    return If.Number ? Then : Else;
  Lane Either = Then.isSameAs(Else) ? Then : blend(Then, Else, Flow);
  Either.From = Flow.join(Then.From, Else.From);
  if (!Flow.taintOf(Then.From) || !Flow.taintOf(Else.From))
    Either.From = Flow.withoutTaint(Either.From);
  return Then.isSameAs(Else) ? Either : blend(If, Either, Flow);
}

/// Nothing if it is undefined.
static std::optional<Integer> calculate(Op Operation, sym::IntegerType Type,
                                        int64_t A, int64_t B) {
  // The usual ones are spelled out, since a range is slow to work with.
  switch (Operation) {
  case Op::Add:
    return Integer(A) + B;
  case Op::Sub:
    return Integer(A) - B;
  case Op::Mul:
    return Integer(A) * B;
  case Op::Less:
    return A < B;
  case Op::Equal:
    return A == B;
  case Op::Not:
    return !A;
  case Op::Wrap:
    return A >= 0 && Type.Width >= 32 && A <= INT32_MAX ? A : Type.wrap(A);
  case Op::Div:
  case Op::FloorDiv:
    if (A >= 0 && B > 0)
      return A / B;
    break;
  case Op::Rem:
  case Op::FloorRem:
    if (A >= 0 && B > 0)
      return A % B;
    break;
  default:
    break;
  }
  sym::Range Result =
      sym::apply(Operation, sym::Range::point(A), sym::Range::point(B));
  return Result.isPoint() ? std::optional(Result.Min) : std::nullopt;
}

Lane applyToLanes(Op Operation, sym::IntegerType Type, const Lane &A,
                  const Lane &B, Provenance &Flow) {
  if (A.isKnown() && B.isKnown()) {
    std::optional<Integer> Result =
        calculate(Operation, Type, A.Number, B.Number);
    if (Result && *Result >= INT64_MIN && *Result <= INT64_MAX)
      return {static_cast<int64_t>(*Result), Flow.join(A.From, B.From),
              Knowledge::Known};
  } else if (Operation == Op::Or) {
    if (A.is(1) || B.is(1))
      return Lane::known(1);
    if (A.is(0) || B.is(0))
      return A.is(0) ? B : A;
  } else if (Operation == Op::And && (A.is(1) || B.is(1))) {
    return A.is(1) ? B : A;
  } else if ((Operation == Op::And || Operation == Op::Mul ||
              Operation == Op::BitAnd) &&
             (A.is(0) || B.is(0))) {
    return Lane::known(0);
  }
  Lane Result = blend(A, B, Flow);
  Result.Number = mixHash(Result.Number, static_cast<int64_t>(Operation));
  // The other side may be what decides.
  if (Operation == Op::And || Operation == Op::Or)
    Result.From = Flow.withoutTaint(Result.From);
  return Result;
}

bool canDiffer(const Lane &A, const Lane &B, const Provenance &Flow) {
  if (A.isKnown() && B.isKnown())
    return A.Number != B.Number;
  return std::max(A.How, B.How) == Knowledge::Data && !A.isSameAs(B) &&
         Flow.differ(A.From, B.From);
}

} // namespace clang::cuda_launch
