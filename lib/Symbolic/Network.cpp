//===- Network.cpp - Narrows the ranges of a query's terms ----------------===//

#include "Symbolic/Network.h"

using namespace llvm;

namespace clang::cuda_launch::sym {

/// Narrowing may converge one value at a time, as for "a < b and b < a".
static constexpr unsigned MaxRounds = 5;
/// Passes are counted from here; a range that is settled has 0.
static constexpr uint8_t Start = 1;

static ArrayRef<Term> computedFrom(Term T) {
  return T->op() == Op::Symbol ? ArrayRef<Term>() : T->operands();
}

Network::Network(const Query &Q)
    : Terms(inEvaluationOrder(
          to_vector_of<Term>(concat<const Term>(Q.Conditions, Q.Shown)))) {
  Indices.reserve(Terms.size());
  for (auto [Index, T] : enumerate(Terms)) {
    Indices[T] = Index;
    Initial.push_back(T->range());
    std::array<unsigned, 3> &Own = Operands.emplace_back();
    Own.fill(Index);

    for (auto [Slot, Operand] : enumerate(computedFrom(T)))
      Own[Slot] = indexOf(Operand);
  }
  auto Restrict = [&](Term T, Range Allowed) {
    Initial[indexOf(T)] = Initial[indexOf(T)].meet(Allowed);
  };
  for (Term Condition : Q.Conditions)
    Restrict(Condition, Range::point(1));

  // Without inputs the sizes are what they are, and so is any overflow.
  if (Q.MayOverflow ||
      none_of(Terms, [](Term T) { return T->isSymbol(SymbolKind::Input); }))
    return;
  for (Term T : Terms) {
    if (T->op() != Op::Wrap || T->type().Width < 32)
      continue;
    // Going below zero is not ruled out: code relies on that wrapping round.
    Range Allowed = T->type().range();
    Restrict(T->operand(0),
             {T->type().IsSigned ? Allowed.Min : -Allowed.Max, Allowed.Max});
  }
}

uint8_t Network::lastChangeAround(unsigned Index, const Ages &ChangedIn) const {
  auto [A, B, C] = Operands[Index];
  return std::max({ChangedIn[Index], ChangedIn[A], ChangedIn[B], ChangedIn[C]});
}

bool Network::narrowResults(Box &Ranges, Ages &ChangedIn, uint8_t Pass) const {
  for (auto [Index, T] : enumerate(Terms)) {
    if (lastChangeAround(Index, ChangedIn) < Pass - 1)
      continue;
    if (auto [A, B, C] = Operands[Index]; A != Index) {
      Range Result = apply(T->op(), Ranges[A], Ranges[B], Ranges[C], T->type());
      if (!Result.contains(Ranges[Index])) {
        Ranges[Index] = Ranges[Index].meet(Result);
        ChangedIn[Index] = Pass;
      }
    }

    if (Ranges[Index].isEmpty())
      return false;
  }
  return true;
}

static Range atLeast(Integer Min) { return {Min, Range::Infinity}; }
static Range atMost(Integer Max) { return {-Range::Infinity, Max}; }

/// The values that, times a value of \p Other, may give \p Product.
static Range factorOf(Range Product, Range Other) {
  if (Other.Min <= 0 || !Product.isBounded() || !Other.isBounded())
    return {};
  return {-floorDiv(-Product.Min, Product.Min > 0 ? Other.Max : Other.Min),
          floorDiv(Product.Max, Product.Max > 0 ? Other.Min : Other.Max)};
}

static Range dividendOf(Range Quotient, Range Divisor) {
  if (Divisor.Min <= 0)
    return {};
  Range Near = apply(Op::Mul, Quotient, Divisor);
  Range Slack = {Quotient.Min > 0 ? 0 : 1 - Divisor.Max, Divisor.Max - 1};
  return apply(Op::Add, Near, Slack);
}

static Range without(Range Values, Range Excluded) {
  if (!Excluded.isPoint())
    return Values;
  return {Values.Min + (Values.Min == Excluded.Min),
          Values.Max - (Values.Max == Excluded.Min)};
}

/// What the operands of \p T may be, if it gives \p Result.
static std::array<Range, 3> invert(Term T, Range Result, Range A, Range B,
                                   Range C) {
  switch (T->op()) {
  case Op::Add:
    return {apply(Op::Sub, Result, B), apply(Op::Sub, Result, A)};
  case Op::Sub:
    return {apply(Op::Add, Result, B), apply(Op::Sub, A, Result)};
  case Op::Mul:
    return {factorOf(Result, B), factorOf(Result, A)};
  case Op::Div:
  case Op::FloorDiv:
    return {dividendOf(Result, B)};
  case Op::Min:
  case Op::And:
    return {B.Min > Result.Max ? Result : atLeast(Result.Min),
            A.Min > Result.Max ? Result : atLeast(Result.Min)};
  case Op::Max:
  case Op::Or:
    return {B.Max < Result.Min ? Result : atMost(Result.Max),
            A.Max < Result.Min ? Result : atMost(Result.Max)};
  case Op::Wrap:
    return {T->type().range().contains(A) ? Result : Range()};
  case Op::Less:
    if (!Result.isPoint() || !A.isBounded() || !B.isBounded())
      return {};
    if (Result.is(1))
      return {atMost(B.Max - 1), atLeast(A.Min + 1)};
    return {atLeast(B.Min), atMost(A.Max)};
  case Op::Equal:
    if (Result.is(1))
      return {B, A};
    if (Result.is(0))
      return {without(A, B), without(B, A)};
    return {};
  case Op::Not:
    return {apply(Op::Not, Result)};
  case Op::Select:
    return {Range{Result.meet(C).isEmpty(), !Result.meet(B).isEmpty()},
            A.is(1) ? Result : Range(), A.is(0) ? Result : Range()};
  default:
    return {};
  }
}

bool Network::narrowOperands(Box &Ranges, Ages &ChangedIn, uint8_t Pass) const {
  for (size_t Index = Terms.size(); Index-- > 0;) {
    auto [A, B, C] = Operands[Index];
    if (A == Index || lastChangeAround(Index, ChangedIn) < Pass - 2)
      continue;
    std::array<Range, 3> Allowed =
        invert(Terms[Index], Ranges[Index], Ranges[A], Ranges[B], Ranges[C]);
    for (auto [Slot, Operand] : enumerate(Operands[Index])) {
      Range &Old = Ranges[Operand];
      if (Operand == Index || Allowed[Slot].contains(Old))
        continue;
      Old = Old.meet(Allowed[Slot]);
      if (Old.isEmpty())
        return false;
      ChangedIn[Operand] = Pass;
    }
  }
  return true;
}

bool Network::propagate(Box &Ranges, Ages ChangedIn) const {
  for (unsigned Pass = Start;
       Pass < Start + 2 * MaxRounds && is_contained(ChangedIn, Pass); Pass += 2)
    if (!narrowResults(Ranges, ChangedIn, Pass + 1) ||
        !narrowOperands(Ranges, ChangedIn, Pass + 2))
      return false;
  return true;
}

bool Network::narrow(Box &Ranges) const {
  return propagate(Ranges, Ages(Terms.size(), Start));
}

bool Network::narrowFrom(Box &Ranges, unsigned Index) const {
  Ages ChangedIn(Terms.size());
  ChangedIn[Index] = Start;
  return propagate(Ranges, std::move(ChangedIn));
}

} // namespace clang::cuda_launch::sym
