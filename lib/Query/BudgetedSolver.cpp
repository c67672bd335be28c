//===- BudgetedSolver.cpp - The solver, with a memory and a budget --------===//

#include "Query/BudgetedSolver.h"

namespace clang::cuda_launch {

const Budgets::Priced<BudgetedSolver::Answer> &
BudgetedSolver::answer(const sym::Query &Q, const sym::Shape &Asked) {
  auto [Entry, IsNew] = ByShape.try_emplace(Asked.key());
  if (IsNew) {
    uint64_t Before = Solver.work();
    sym::SolverResult Result = Solver.solve(Q);
    Entry->second = {{Result.Kind, Asked.valuesIn(Result.Example)},
                     Solver.work() - Before};
  }
  return Entry->second;
}

sym::SolverResult BudgetedSolver::solve(const sym::Query &Q) {
  Budgets::Account &Paying = Accounts.paying();
  auto Entry = ByQuery.find(Q);
  if (Entry != ByQuery.end() && Paying.Paid.contains(&*Entry))
    return Entry->second.Result;
  // What needs no search is always answered, so a plain fault is never lost.
  if (!Paying.canSolve() &&
      !llvm::all_of(Q.Conditions, [](Term T) { return T->isConstant(); }))
    return {};

  if (Entry == ByQuery.end()) {
    const sym::Shape Asked(Q);
    const Budgets::Priced<Answer> &Shared = answer(Q, Asked);
    sym::SolverResult Result{Shared.Result.Kind,
                             Asked.witnessFrom(Shared.Result.Example)};
    Entry =
        ByQuery.insert({Q, {std::move(Result), &Shared, Asked.size()}}).first;
  }
  const auto &[Result, Shared, Size] = Entry->second;
  Paying.Paid.insert(&*Entry);
  // A shape that it has paid for is only read again.
  Paying.SolverWork += Paying.Paid.insert(Shared).second
                           ? Shared->Cost
                           : std::min(Size, Shared->Cost);
  return Result;
}

const sym::TermSet &BudgetedSolver::symbolsOf(Term Condition) {
  std::unique_ptr<sym::TermSet> &Known = Symbols[Condition];
  if (!Known)
    Known = std::make_unique<sym::TermSet>(sym::symbolsOf(Condition));
  return *Known;
}

} // namespace clang::cuda_launch
