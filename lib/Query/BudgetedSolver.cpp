//===- BudgetedSolver.cpp - The solver, with a memory and a budget --------===//

#include "Query/BudgetedSolver.h"

namespace clang::cuda_launch {

sym::SolverResult BudgetedSolver::solve(const sym::Query &Q) {
  Budgets::Account &Paying = Accounts.paying();
  auto Entry = Results.find(Q);
  if (Entry != Results.end() && Paying.Paid.contains(&*Entry))
    return Entry->second.Result;
  // What needs no search is always answered, so a plain fault is never lost.
  if (!Paying.canSolve() &&
      !llvm::all_of(Q.Conditions, [](Term T) { return T->isConstant(); }))
    return {};

  if (Entry == Results.end()) {
    uint64_t Before = Solver.work();
    sym::SolverResult Result = Solver.solve(Q);
    Entry =
        Results.insert({Q, {std::move(Result), Solver.work() - Before}}).first;
  }
  Paying.Paid.insert(&*Entry);
  Paying.SolverWork += Entry->second.Cost;
  return Entry->second.Result;
}

const sym::TermSet &BudgetedSolver::symbolsOf(Term Condition) {
  auto [Entry, IsNew] = Symbols.try_emplace(Condition);
  if (IsNew)
    Entry->second = sym::symbolsOf(Condition);
  return Entry->second;
}

} // namespace clang::cuda_launch
