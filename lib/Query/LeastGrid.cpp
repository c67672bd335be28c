//===- LeastGrid.cpp - Stands in for a grid helper out of sight -----------===//

#include "Query/LeastGrid.h"
#include "Source/Syntax.h"

namespace clang::cuda_launch {

/// For a function that gives the whole grid, and may fold it into several axes.
static std::optional<Launch> withLeastLinearGrid(SymbolPool &Symbols,
                                                 const Launch &L) {
  NumberRef Blocks = L.Grid[0]->origin();
  auto [Items, Divisor] = Blocks->Operands;
  Term Threads = L.Block[0]->Value;
  if (Threads->value().value_or(0) <= 0 || !L.Block[1]->Value->is(1) ||
      !L.Block[2]->Value->is(1) || (Divisor && Divisor->Value != Threads))
    return std::nullopt;
  for (NumberRef Size : llvm::drop_begin(L.Grid))
    if (!Size->Value->is(1) && Size->origin()->Source != Blocks->Source)
      return std::nullopt;

  Launch Least = L;
  NumberRef One = Symbols.Numbers.constant(1);
  Least.Grid = {Symbols.Numbers.ceiling(Items, L.Block[0], Blocks->Source), One,
                One};
  Least.HasLinearGrid = true;
  return Least;
}

std::optional<Launch> withLeastGrid(SymbolPool &Symbols, const Launch &L) {
  Dimensions Grid = L.Grid;
  for (unsigned Axis : Axes) {
    NumberRef Blocks = L.Grid[Axis]->origin();
    if (Blocks->Kind != Number::Step::Call)
      continue;
    if (isDim3(Blocks->Source->getType()))
      return Axis == 0 ? withLeastLinearGrid(Symbols, L) : std::nullopt;
    auto [Items, Divisor] = Blocks->Operands;
    if (Divisor && Divisor->Value->range().Max > 1 &&
        Symbols.Ideal.areEqual(Divisor->Value, L.Block[Axis]->Value))
      Grid[Axis] =
          Symbols.Numbers.ceiling(Items, L.Block[Axis], Blocks->Source);
  }
  if (Grid == L.Grid)
    return std::nullopt;
  Launch Least = L;
  Least.Grid = Grid;
  return Least;
}

} // namespace clang::cuda_launch
