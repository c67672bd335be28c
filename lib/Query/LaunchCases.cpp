//===- LaunchCases.cpp - A launch for each way that the host may size it --===//

#include "Query/LaunchCases.h"
#include "Query/Budgets.h"
#include "Query/GridExtent.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/STLExtras.h"

namespace clang::cuda_launch {

using sym::Op;

namespace {

/// Works sizes out again, given conditions that hold.
class Specializer {
public:
  explicit Specializer(SymbolPool &Symbols) : Symbols(Symbols) {}

  /// All of these must come before the first question.
  void assume(Term Condition);
  Term valueOf(Term T) { return Symbols.Terms.substitute(T, Known); }
  NumberRef valueOf(NumberRef Root);

private:
  NumberRef armOf(NumberRef Choice);

  SymbolPool &Symbols;
  sym::Substitution Known;
  llvm::SmallDenseMap<NumberRef, NumberRef> Arms;
};

} // namespace

void Specializer::assume(Term Condition) {
  SmallVector<Term> Conjuncts;
  sym::appendConjuncts(Condition, Conjuncts);
  for (Term Holds : Conjuncts) {
    bool IsNegated = Holds->op() == Op::Not;
    Known[IsNegated ? Holds->operand(0) : Holds] =
        Symbols.Terms.truth(!IsNegated);
    if (Holds->op() == Op::Equal && Holds->operand(1)->isConstant())
      Known[Holds->operand(0)] = Holds->operand(1);
  }
}

NumberRef Specializer::armOf(NumberRef Choice) {
  if (NumberRef Earlier = Arms.lookup(Choice))
    return Earlier;
  Term Chosen = valueOf(Choice->Value);
  const auto *Arm = llvm::find_if(Choice->Operands, [&](NumberRef N) {
    return valueOf(N->Value) == Chosen;
  });
  NumberRef Result = Arm == Choice->Operands.end() ? Choice : valueOf(*Arm);
  return Arms[Choice] = Result;
}

NumberRef Specializer::valueOf(NumberRef Root) {
  return Symbols.Numbers.recompute(Root, [&](NumberRef N) {
    return N->is(Op::Select) ? armOf(N) : nullptr;
  });
}

/// The terms that the host may have a choice of.
static SmallVector<Term> shapeOf(SymbolPool &Symbols, const Launch &L) {
  SmallVector<Term> Shape;
  for (auto [Axis, Of] : llvm::enumerate(extentsOf(Symbols, L.Grid))) {
    if (Axis > 0 && L.Grid[Axis]->origin()->is(Op::Select))
      Shape.push_back(L.Grid[Axis]->Value);
    else if (Of)
      Shape.push_back(Of->PerBlock->Value);
  }
  llvm::erase_if(Shape,
                 [](Term T) { return withoutWraps(T)->op() != Op::Select; });
  return Shape;
}

static Specializer specializerFor(SymbolPool &Symbols, ArrayRef<Term> Holding) {
  Specializer Result(Symbols);
  for (Term Condition : Holding)
    Result.assume(Condition);
  return Result;
}

/// Null if the launch is not reached with \p Outcome, or is not rounded up
/// then.
static std::shared_ptr<const LaunchCase>
caseFor(SymbolPool &Symbols, const Launch &L, Term Outcome) {
  SmallVector<Term, 16> Conditions = hostConditionsOf(L);
  Specializer ByOutcome = specializerFor(Symbols, Outcome);
  if (Outcome->is(0) || llvm::any_of(Conditions, [&](Term Condition) {
        return ByOutcome.valueOf(Condition)->is(0);
      }))
    return nullptr;

  Conditions.push_back(Outcome);
  Specializer Sizes = specializerFor(Symbols, Conditions);
  auto Case = std::make_shared<LaunchCase>(LaunchCase{
      L, {Outcome, L.Reached, L.Reached ? L.Reached->Length + 1 : 1}});
  Case->L.Reached = &Case->Chosen;
  for (unsigned Axis : Axes) {
    Case->L.Grid[Axis] = Sizes.valueOf(L.Grid[Axis]);
    Case->L.Block[Axis] = Sizes.valueOf(L.Block[Axis]);
  }
  if (llvm::none_of(extentsOf(Symbols, Case->L.Grid),
                    [](const auto &Of) { return Of && Of->RoundsUp; }))
    return nullptr;
  return Case;
}

SmallVector<std::shared_ptr<const LaunchCase>, 2> casesOf(SymbolPool &Symbols,
                                                          const Launch &L) {
  SmallVector<Term> Shape = shapeOf(Symbols, L);
  if (Shape.empty())
    return {};
  // The way to the launch may have settled some of the tests, or all.
  Specializer ByPath = specializerFor(Symbols, hostConditionsOf(L));
  Term Test = Symbols.Terms.truth(true);
  for (Term Size : Shape)
    if (Term Open = withoutWraps(ByPath.valueOf(Size));
        Open->op() == Op::Select)
      Test = Open->operand(0);

  SmallVector<std::shared_ptr<const LaunchCase>, 2> Cases;
  for (Term Outcome : {Test, Symbols.Terms.negate(Test)})
    if (std::shared_ptr<const LaunchCase> Case = caseFor(Symbols, L, Outcome))
      Cases.push_back(std::move(Case));
  return Cases;
}

} // namespace clang::cuda_launch
