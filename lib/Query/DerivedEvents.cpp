//===- DerivedEvents.cpp - What the plain events of a trace imply ---------===//

#include "Query/DerivedEvents.h"

namespace clang::cuda_launch {

using sym::Op;

/// The writes that all threads which take \p Side make.
static SmallVector<Access *> writesOf(const Branch::Side &Side, Trace &T) {
  SmallVector<Access *> Writes;
  for (size_t Index = Side.FirstEvent; Index < Side.EndEvent; ++Index)
    if (auto *A = std::get_if<Access>(&T.Events[Index]);
        A && A->How == Access::Write && A->Reached == Side.Entered)
      Writes.push_back(A);
  return Writes;
}

/// What both sides of a branch write is written whatever its condition, which
/// therefore guards nothing:
///   if (i < n) out[i] = in[i]; else out[i] = 0;
static void hoistCommonWrites(const Branch &Fork, Trace &T) {
  SmallVector<Access *> Then = writesOf(Fork.Sides[0], T);
  SmallVector<Access *> Else = writesOf(Fork.Sides[1], T);
  for (Access *A : Then)
    for (Access *B : Else)
      if (A->Bytes == B->Bytes && areIdentical(A->Address, B->Address))
        A->Reached = B->Reached = Fork.Before;
}

/// Each of n % 4, n & 3, n & ~3 and n / 4 * 4 shows that the author has thought
/// of what is left over.
static void addRemainders(NumberRef Result, SymbolPool &Symbols,
                          std::vector<Event> &Events) {
  auto Add = [&](NumberRef Dividend, Term Divisor) {
    if (!Dividend->Value->has(sym::SymbolKind::Index))
      Events.emplace_back(Remainder{Dividend->Value, Divisor});
  };
  auto [Left, Right] = Result->Operands;
  if (Result->is(Op::Rem)) {
    Add(Left, Right->Value);
  } else if (Result->is(Op::BitAnd)) {
    if (std::optional<Integer> Mask = Right->Value->value())
      Add(Left, Symbols.Terms.constant(*Mask % 2 ? *Mask + 1 : *Mask & -*Mask));
  } else if (Result->is(Op::Mul)) {
    for (auto [First, Factor] :
         {std::pair(Left, Right), std::pair(Right, Left)})
      if (NumberRef Quotient = First->origin();
          (Quotient->is(Op::Div) || Quotient->is(Op::FloorDiv)) &&
          Symbols.Ideal.areEqual(Quotient->Operands[1]->Value, Factor->Value))
        Add(Quotient->Operands[0], Factor->Value);
  }
}

/// Code that is handed a kernel may give any of its attributes any value.
static void addUnseenOptIns(const FunctionHandover &Handed, SymbolPool &Symbols,
                            std::vector<Event> &Events) {
  for (OptIn::Attribute What : OptIn::All) {
    NumberRef Amount =
        Symbols.Numbers.leaf(Symbols.Terms.opaque({INT32_MIN, INT32_MAX}));
    Events.emplace_back(
        OptIn{What, Handed.Function, Amount, Handed.Call, Handed.Reached});
  }
}

void deriveEvents(Trace &T, SymbolPool &Symbols) {
  // An inner branch comes first, so a write can rise through several.
  for (const Branch &Fork : T.all<Branch>())
    hoistCommonWrites(Fork, T);

  std::vector<Event> Derived;
  for (const Event &E : T.Events) {
    if (const auto *Calculated = std::get_if<Calculation>(&E))
      addRemainders(Calculated->Result, Symbols, Derived);
    else if (const auto *Handed = std::get_if<FunctionHandover>(&E))
      addUnseenOptIns(*Handed, Symbols, Derived);
    else if (!std::holds_alternative<Branch>(E))
      Derived.push_back(E);
  }
  T.Events = std::move(Derived);
}

} // namespace clang::cuda_launch
