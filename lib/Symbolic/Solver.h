//===- Solver.h - Finds a witness, or proves that there is none -----------===//

#ifndef CUDA_LAUNCH_SYMBOLIC_SOLVER_H
#define CUDA_LAUNCH_SYMBOLIC_SOLVER_H

#include "Symbolic/Question.h"

namespace clang::cuda_launch::sym {

/// Tries the cheap methods first: ranges, linear elimination, and a search
/// among boundary values. Z3 gets what is linear and still open. Every method
/// has a budget that is counted in steps, so answers are the same on any
/// machine.
class Solver {
public:
  SolverResult solve(const Query &Q);

  /// The steps spent so far, for callers who keep a budget.
  uint64_t work() const { return Work; }

private:
  uint64_t Work = 0;
};

} // namespace clang::cuda_launch::sym

#endif // CUDA_LAUNCH_SYMBOLIC_SOLVER_H
