//===- Budgets.cpp - Limits on the work that goes into one launch ---------===//

#include "Query/Budgets.h"

namespace clang::cuda_launch {

static constexpr uint64_t EvaluatorWorkPerAccount = 150'000;
static constexpr uint64_t SolverWorkPerAccount = 2'000'000;
/// How much of the solver's work takes as long as one step of the evaluator.
static constexpr uint64_t SolverWorkPerStep = 30;
static constexpr unsigned MaxPathLength = 256;

bool Budgets::Account::canEvaluate() const {
  return EvaluatorWork <= EvaluatorWorkPerAccount;
}

bool Budgets::Account::canSolve() const {
  return SolverWork <= SolverWorkPerAccount;
}

uint64_t Budgets::work() const {
  uint64_t Sum = 0;
  for (const Account &Each : llvm::make_second_range(Accounts))
    Sum += Each.EvaluatorWork + Each.SolverWork / SolverWorkPerStep;
  return Sum;
}

StringRef Budgets::limitReached(const Launch &L) const {
  if (hasOverlongPath(L))
    return "the budget for conditions on the way to a launch ran out";
  return Paying->canSolve() ? "" : OverBudget;
}

bool hasOverlongPath(const Launch &L) {
  return L.Reached && L.Reached->Length > MaxPathLength;
}

SmallVector<Term, 16> hostConditionsOf(const Launch &L) {
  return conditionsOf(hasOverlongPath(L) ? nullptr : L.Reached);
}

} // namespace clang::cuda_launch
