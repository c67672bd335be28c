//===- Question.cpp - What the solver is asked, and answers ---------------===//

#include "Symbolic/Question.h"

using namespace llvm;

namespace clang::cuda_launch::sym {

std::vector<Term> inEvaluationOrder(ArrayRef<Term> Roots) {
  std::vector<Term> Terms;
  walk(Roots, [&](Term T) {
    Terms.push_back(T);
    return T->op() != Op::Symbol;
  });
  sort(Terms, [](Term A, Term B) { return A->id() < B->id(); });
  return Terms;
}

static DenseMap<Term, Range>
evaluateAll(ArrayRef<Term> InOrder, const MapVector<Term, Integer> &Values) {
  DenseMap<Term, Range> Results(InOrder.size());
  for (Term T : InOrder) {
    Range Result = T->range();
    if (T->op() == Op::Symbol) {
      if (const auto *Chosen = Values.find(T); Chosen != Values.end())
        Result = Range::point(Chosen->second);
    } else if (!T->isConstant()) {
      Range Operands[3];
      for (auto [Slot, Operand] : enumerate(T->operands()))
        Operands[Slot] = Results[Operand];
      Result = apply(T->op(), Operands[0], Operands[1], Operands[2], T->type());
    }
    Results[T] = Result;
  }
  return Results;
}

Range Witness::evaluate(Term Root) const {
  return evaluateAll(inEvaluationOrder(Root), Values)[Root];
}

std::optional<Integer> Witness::valueOf(Term Root) const {
  Range Result = evaluate(Root);
  return Result.isPoint() ? std::optional(Result.Min) : std::nullopt;
}

bool Witness::satisfies(ArrayRef<Term> Conditions) const {
  return satisfies(Conditions, inEvaluationOrder(Conditions));
}

bool Witness::satisfies(ArrayRef<Term> Conditions,
                        ArrayRef<Term> InOrder) const {
  DenseMap<Term, Range> Results = evaluateAll(InOrder, Values);
  return all_of(Conditions, [&](Term T) { return Results[T].is(1); });
}

} // namespace clang::cuda_launch::sym
