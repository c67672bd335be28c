//===- BudgetedSolver.h - The solver, with a memory and a budget ----------===//

#ifndef CUDA_LAUNCH_QUERY_BUDGETEDSOLVER_H
#define CUDA_LAUNCH_QUERY_BUDGETEDSOLVER_H

#include "Query/Budgets.h"
#include "Symbolic/Shape.h"
#include "Symbolic/Solver.h"
#include "llvm/ADT/StringMap.h"

namespace clang::cuda_launch {

/// Remembers its results by the shape of the query, since the instantiations of
/// a launcher ask the same again and again. An account pays once for a shape.
class BudgetedSolver {
public:
  explicit BudgetedSolver(Budgets &Accounts) : Accounts(Accounts) {}

  /// Unknown once the paying account has used up its budget.
  sym::SolverResult solve(const sym::Query &Q);
  const sym::TermSet &symbolsOf(Term Condition);

private:
  struct Answer {
    sym::SolverResult::Satisfiability Kind;
    sym::Shape::Values Example;
  };

  struct Asking {
    sym::SolverResult Result;
    const Budgets::Priced<Answer> *Shared;
    uint64_t Size;
  };

  const Budgets::Priced<Answer> &answer(const sym::Query &Q,
                                        const sym::Shape &Asked);

  Budgets &Accounts;
  sym::Solver Solver;
  llvm::StringMap<Budgets::Priced<Answer>> ByShape;
  std::map<sym::Query, Asking> ByQuery;
  llvm::DenseMap<Term, std::unique_ptr<sym::TermSet>> Symbols;
};

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_QUERY_BUDGETEDSOLVER_H
