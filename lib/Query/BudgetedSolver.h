//===- BudgetedSolver.h - The solver, with a memory and a budget ----------===//

#ifndef CUDA_LAUNCH_QUERY_BUDGETEDSOLVER_H
#define CUDA_LAUNCH_QUERY_BUDGETEDSOLVER_H

#include "Query/Budgets.h"
#include "Symbolic/Solver.h"

namespace clang::cuda_launch {

/// Remembers its results, since the instantiations of a kernel ask the same
/// again and again.
class BudgetedSolver {
public:
  explicit BudgetedSolver(Budgets &Accounts) : Accounts(Accounts) {}

  /// Unknown once the paying account has used up its budget.
  sym::SolverResult solve(const sym::Query &Q);
  const sym::TermSet &symbolsOf(Term Condition);

private:
  Budgets &Accounts;
  sym::Solver Solver;
  std::map<sym::Query, Budgets::Priced<sym::SolverResult>> Results;
  std::map<Term, sym::TermSet> Symbols;
};

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_QUERY_BUDGETEDSOLVER_H
