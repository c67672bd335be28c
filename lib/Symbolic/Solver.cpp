//===- Solver.cpp - Finds a witness, or proves that there is none ---------===//

#include "Symbolic/Solver.h"
#include "Symbolic/Methods.h"

using namespace llvm;

namespace clang::cuda_launch::sym {

static constexpr size_t MaxTerms = 1500;

SolverResult Solver::solve(const Query &Q) {
  if (any_of(Q.Conditions, [](Term T) { return T->is(0); }))
    return {SolverResult::Impossible, {}};

  Network Net(Q);
  Work += Net.terms().size();
  Network::Box Ranges = Net.initialBox();
  if (!Net.narrow(Ranges))
    return {SolverResult::Impossible, {}};
  if (Net.terms().size() > MaxTerms || !Q.WantsWitness)
    return {};
  if (refuteLinearly(Q, Net, Ranges, Work))
    return {SolverResult::Impossible, {}};

  if (Q.Goal == Aim::Furthest)
    return searchFurthest(Q, Net, Ranges, Work);
  if (Q.Goal == Aim::Least)
    return searchLeast(Q, Net, Ranges, Work);

  SolverResult Found = search(Q, Net, Ranges, Work);
  if (Found.Kind != SolverResult::Unknown || !Z3Solver::accepts(Net, Ranges))
    return Found;
  // In a context that is kept, earlier queries would sway the answer.
  return Z3Solver().solve(Q, Net, Ranges, Work);
}

} // namespace clang::cuda_launch::sym
