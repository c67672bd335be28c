//===- Shape.cpp - A query apart from the names of its symbols ------------===//

#include "Symbolic/Shape.h"
#include "llvm/ADT/STLExtras.h"

namespace clang::cuda_launch::sym {

/// Takes as few bytes as \p Number needs, since the keys are kept.
template <typename Int> static void appendNumber(std::string &Key, Int Number) {
  for (; Number < -0x40 || Number >= 0x40; Number >>= 7)
    Key.push_back(static_cast<char>(Number | 0x80));
  Key.push_back(static_cast<char>(Number & 0x7f));
}

Shape::Shape(const Query &Q)
    : Terms(inEvaluationOrder(llvm::to_vector(
          llvm::concat<const Term>(Q.Conditions, Q.Shown, Q.Grown)))) {
  Positions.reserve(Terms.size());
  for (auto [Position, T] : llvm::enumerate(Terms))
    Positions[T] = Position;
  auto Append = [&](auto... Numbers) {
    (appendNumber(Key, static_cast<int>(Numbers)), ...);
  };
  auto AppendList = [&](llvm::ArrayRef<Term> List) {
    Append(List.size());
    for (Term T : List)
      Append(Positions.at(T));
  };
  Append(Q.MayOverflow, Q.WantsWitness, Q.Goal);
  AppendList(Q.Conditions);
  AppendList(Q.Shown);
  AppendList(Q.Grown);
  for (Term T : Terms) {
    Append(T->op());
    if (T->op() == Op::Symbol)
      Append(T->has(SymbolKind::Input), T->has(SymbolKind::Index),
             T->has(SymbolKind::Iteration));
    else
      AppendList(T->operands());
    if (T->op() == Op::Symbol || T->isConstant()) {
      appendNumber(Key, T->range().Min);
      appendNumber(Key, T->range().Max);
    }
    if (T->op() == Op::Wrap)
      Append(T->type().Width, T->type().IsSigned);
  }
}

Shape::Values Shape::valuesIn(const Witness &Example) const {
  Values Chosen;
  for (auto [Symbol, Value] : Example)
    Chosen.push_back({Positions.at(Symbol), Value});
  return Chosen;
}

Witness Shape::witnessFrom(const Values &Chosen) const {
  Witness Example;
  for (auto [Position, Value] : Chosen)
    Example.set(Terms[Position], Value);
  return Example;
}

} // namespace clang::cuda_launch::sym
