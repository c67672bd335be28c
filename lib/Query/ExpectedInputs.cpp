//===- ExpectedInputs.cpp - The inputs that a launcher evidently expects --===//

#include "Query/ExpectedInputs.h"
#include "Arch/Target.h"
#include "Assumptions/Assumptions.h"
#include "Query/Budgets.h"
#include "Query/GridExtent.h"
#include "Query/WarpWidth.h"

namespace clang::cuda_launch {

using sym::Op;
using sym::SymbolKind;

/// The term that \p T tests for equality with a constant, or null.
static Term equatedBy(Term T) {
  return T->op() == Op::Equal && T->operand(1)->isConstant()
             ? withoutWraps(T->operand(0))
             : nullptr;
}

ExpectedInputs::ExpectedInputs(SymbolPool &Symbols, const Launch &L,
                               bool WithStated)
    : Symbols(Symbols), L(L), WithStated(WithStated), Terms(Symbols.Terms),
      HostPath(hostConditionsOf(L)) {
  findBoundedTerms();
  if (WithStated)
    for (Term Size : llvm::make_first_range(Symbols.Stated.terms()))
      Bounded.insert(Size);
  sym::walk(llvm::to_vector(llvm::concat<Term>(HostPath, geometryOf(L))),
            [&](Term T) {
              if (Term Subject = equatedBy(T); Subject && !T->operand(1)->is(0))
                Cases[Subject].push_back(T);
              return T->op() != Op::Symbol;
            });
}

/// Finds the terms that the path keeps within a range: by an assertion of an
/// upper bound, or by tests on both sides.
void ExpectedInputs::findBoundedTerms() {
  llvm::SmallDenseSet<Term> Above;
  llvm::SmallDenseSet<Term> Below;
  for (Term Condition : HostPath) {
    bool IsNegated = Condition->op() == Op::Not;
    Term Test = IsNegated ? Condition->operand(0) : Condition;
    if (IsNegated && equatedBy(Test) && Test->operand(1)->is(0))
      Below.insert(equatedBy(Test));
    if (Test->op() != Op::Less)
      continue;
    for (unsigned Side : {0, 1}) {
      Term Subject = withoutWraps(Test->operand(Side));
      std::optional<Integer> Limit = Test->operand(1 - Side)->value();
      if (!Limit || *Limit >= assumed::LeastTypeBound)
        continue;
      if ((Side == 0) == IsNegated)
        Below.insert(Subject);
      else
        (L.Host->Asserted.contains(Condition) ? Bounded : Above)
            .insert(Subject);
    }
  }
  for (Term Subject : Above)
    if (Below.contains(Subject))
      Bounded.insert(Subject);
}

Term ExpectedInputs::forSymbol(Term Symbol) {
  if (Symbol->isSymbol(SymbolKind::Iteration)) {
    // A loop goes as far as its test allows.
    SmallVector<Term> Limits;
    for (Term Condition : HostPath)
      if (sym::mentions(Condition, Symbol))
        for (Term Input : sym::symbolsOf(Condition, SymbolKind::Input))
          Limits.push_back(forValue(Input));
    return Terms.either(Terms.isZero(Symbol), Terms.all(Limits));
  }
  if (!Symbol->isSymbol(SymbolKind::Input) || Symbol->range().Max <= 1 ||
      Symbol == Symbols.Device.multiprocessors())
    return Terms.truth(true);

  if (isWarpWidth(Symbol))
    return Terms.equal(Symbol, Terms.constant(WarpSize));
  if (Symbols.SuggestedBlocks.contains(Symbol))
    return Terms.equal(Symbol, Terms.constant(std::min<Integer>(
                                   assumed::ChosenBlock, Symbol->range().Max)));

  // What the grid divides by is a block's size if another launch uses it so:
  //   first<<<n / t, t>>>(a);  second<<<n / t, 64>>>(a);
  Term Named = Terms.truth(false);
  if (std::optional<Extent> Of = extentOf(Symbols, L.Grid[0]);
      Of && withoutWraps(Of->PerBlock->Value) == Symbol &&
      L.Block[1]->Value->is(1) && withoutWraps(L.Block[0]->Value) != Symbol &&
      llvm::any_of(L.Host->all<const Launch *>(), [&](const Launch *Other) {
        return withoutWraps(volumeOf(Terms, Other->Block)) == Symbol;
      }))
    Named = Terms.equal(Symbol, Terms.constant(assumed::ChosenBlock));

  for (Term Case : Cases.lookup(Symbol))
    Named = Terms.either(Named, Case);
  return Named;
}

Term ExpectedInputs::forValue(Term T) {
  T = withoutWraps(T);
  if (T->isConstant() || Bounded.contains(T))
    return Terms.truth(true);
  if (Term Earlier = Known.lookup(T))
    return Earlier;

  // Neither the 0 of "int rows = 0; if (...) rows = n;" nor the cap in
  // min(n, INT_MAX) is a value that the author expects.
  auto Choose = [&](Term If, Term Then, Term Else) {
    auto ForArm = [&](Term Arm) {
      return Arm->is(0) || Arm->range().Min >= assumed::LeastTypeBound
                 ? Terms.truth(false)
                 : forValue(Arm);
    };
    Term WhenTrue = ForArm(Then);
    return Terms.select(If, WhenTrue, ForArm(Else));
  };
  ArrayRef<Term> Operands = T->operands();
  Term Result = Terms.truth(true);
  if (T->op() == Op::Symbol)
    Result = forSymbol(T);
  else if (T->op() == Op::Select && T->range().Max > 1)
    Result = Choose(Operands[0], Operands[1], Operands[2]);
  else if (T->op() == Op::Min)
    Result =
        Choose(Terms.less(Operands[0], Operands[1]), Operands[0], Operands[1]);
  else
    for (Term Operand : Operands)
      Result = Terms.both(Result, forValue(Operand));
  if (T->op() != Op::Symbol)
    for (Term Case : Cases.lookup(T))
      Result = Terms.either(Result, Case);
  Known[T] = Result;
  return Result;
}

} // namespace clang::cuda_launch
