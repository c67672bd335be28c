//===- GridExtent.cpp - The amount that a grid was computed from ----------===//

#include "Query/GridExtent.h"
#include "clang/Basic/LLVM.h"

namespace clang::cuda_launch {

using sym::Op;
using sym::Polynomial;

static constexpr unsigned MaxDepth = 8;

namespace {
struct Addend {
  NumberRef Amount;
  bool IsNegative;
};
} // namespace

/// Splits a sum as it is written, without looking into variables.
static void appendAddends(NumberRef N, bool IsNegative,
                          SmallVectorImpl<Addend> &Addends,
                          unsigned Depth = 0) {
  NumberRef Inner = N->withoutConversions();
  if ((!Inner->is(Op::Add) && !Inner->is(Op::Sub)) || Depth > MaxDepth)
    return Addends.push_back({N, IsNegative});
  appendAddends(Inner->Operands[0], IsNegative, Addends, Depth + 1);
  appendAddends(Inner->Operands[1], IsNegative != Inner->is(Op::Sub), Addends,
                Depth + 1);
}

/// The n of "n + d - 1" in any order, or null. Of "n + d" it is n + 1.
static NumberRef withoutPadding(SymbolPool &Symbols, NumberRef Dividend,
                                NumberRef Divisor) {
  SmallVector<Addend> Addends;
  appendAddends(Dividend->origin(), /*IsNegative=*/false, Addends);
  auto Remove = [&](const Polynomial &Amount, bool IsNegative) {
    // From the back, where padding is usually written.
    for (size_t Index = Addends.size(); Addends.size() > 1 && Index-- > 0;) {
      if (Addends[Index].IsNegative == IsNegative &&
          Symbols.Ideal.expand(Addends[Index].Amount->Value) == Amount) {
        Addends.erase(Addends.begin() + Index);
        return true;
      }
    }
    return false;
  };
  NumberFactory &Numbers = Symbols.Numbers;
  Polynomial One = Polynomial::constant(1);
  Polynomial Whole = Symbols.Ideal.expand(Divisor->Value);
  if (Remove(Whole, /*IsNegative=*/false)) {
    if (!Remove(One, /*IsNegative=*/true))
      Addends.push_back({Numbers.constant(1), false});
  } else if (!Remove(Whole - One, /*IsNegative=*/false)) {
    return nullptr;
  }

  if (Addends.size() == 1 && !Addends.front().IsNegative)
    return Addends.front().Amount;
  NumberRef Sum = Numbers.constant(0);
  for (auto [Amount, IsNegative] : Addends)
    Sum = Numbers.compute(IsNegative ? Op::Sub : Op::Add, Sum, Amount);
  return Sum;
}

static Extent ofDivision(SymbolPool &Symbols, NumberRef Quotient) {
  auto [Dividend, Divisor] = Quotient->Operands;
  NumberRef Items = withoutPadding(Symbols, Dividend, Divisor);
  return {Items ? Items : Dividend, Divisor, Items != nullptr, Quotient};
}

/// "n / d + 1", "(n - 1) / d + 1" and "n / d + (n % d != 0)".
static std::optional<Extent> ofSum(NumberRef Sum) {
  for (unsigned Side : {0, 1}) {
    NumberRef Quotient = Sum->Operands[Side]->origin();
    Term Extra = Sum->Operands[1 - Side]->Value;
    if (!isDivision(Quotient) || !sym::Range{0, 1}.contains(Extra->range()))
      continue;
    NumberRef Items = Quotient->Operands[0];
    if (NumberRef Less = Items->origin();
        Extra->is(1) && Less->is(Op::Sub) && Less->Operands[1]->Value->is(1))
      Items = Less->Operands[0];
    Extent Result{Items, Quotient->Operands[1], true, Quotient};
    Result.HasRoomForOneMore = Extra->is(1) && Items == Quotient->Operands[0];
    return Result;
  }
  return std::nullopt;
}

static std::optional<Extent> recognise(SymbolPool &Symbols, NumberRef Size,
                                       unsigned Depth) {
  NumberRef N = Size->origin();
  if (Depth > MaxDepth)
    return std::nullopt;
  if (isDivision(N))
    return ofDivision(Symbols, N);
  if (N->is(Op::Add))
    return ofSum(N);
  if (N->Kind == Number::Step::Ceiling) {
    if (!N->Operands[1]->Value->is(1))
      return Extent{N->Operands[0], N->Operands[1], true, N};
    std::optional<Extent> Inner = recognise(Symbols, N->Operands[0], Depth + 1);
    if (Inner && !Inner->RoundsUp)
      Inner->IdleCeiling = N;
    return Inner;
  }
  if (!N->is(Op::Min) && !N->is(Op::Max) && !N->is(Op::Select))
    return std::nullopt;

  std::optional<Extent> Arms[] = {
      recognise(Symbols, N->Operands[0], Depth + 1),
      recognise(Symbols, N->Operands[1], Depth + 1)};
  // As in "if (n % d) ++blocks".
  if (Arms[0] && Arms[1]) {
    bool AreAlike =
        Symbols.Ideal.areEqual(Arms[0]->Items->Value, Arms[1]->Items->Value) &&
        Symbols.Ideal.areEqual(Arms[0]->PerBlock->Value,
                               Arms[1]->PerBlock->Value);
    bool HasRoom = Arms[0]->HasRoomForOneMore && Arms[1]->HasRoomForOneMore;
    Arms[0]->HasRoomForOneMore = Arms[1]->HasRoomForOneMore = HasRoom;
    return AreAlike ? Arms[Arms[1]->RoundsUp] : std::nullopt;
  }
  bool Side = Arms[1].has_value();
  NumberRef Other = N->Operands[!Side];
  if (Arms[Side] && !N->is(Op::Max) && Other->Value->range().Max > 1)
    Arms[Side]->Cap = Other;
  return Arms[Side];
}

NumberRef capOf(NumberRef Size, Term Items) {
  NumberRef Choice = Size->origin();
  if (Choice->is(Op::Min) || Choice->is(Op::Select))
    for (unsigned Side : {0, 1})
      if (Choice->Operands[Side]->Value->isConstant() &&
          Choice->Operands[1 - Side]->origin()->Value == Items)
        return Choice->Operands[Side];
  return nullptr;
}

bool isHowManyFit(NumberRef Divisor) {
  return findStep(Divisor, [](NumberRef N) {
    return isDivision(N) && N->Operands[0]->Value->isConstant() &&
           N->Value->has(sym::SymbolKind::Input);
  });
}

std::optional<Extent> extentOf(SymbolPool &Symbols, NumberRef Size) {
  return recognise(Symbols, Size, 0);
}

GridExtents extentsOf(SymbolPool &Symbols, const Dimensions &Size) {
  return {extentOf(Symbols, Size[0]), extentOf(Symbols, Size[1]),
          extentOf(Symbols, Size[2])};
}

} // namespace clang::cuda_launch
