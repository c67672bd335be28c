//===- Methods.h - The solver's ways of deciding a query ------------------===//

#ifndef CUDA_LAUNCH_SYMBOLIC_METHODS_H
#define CUDA_LAUNCH_SYMBOLIC_METHODS_H

#include "Symbolic/Network.h"
#include <z3.h>

namespace clang::cuda_launch::sym {

// Each method starts from the narrowed ranges, and adds its steps to Work.

/// Tries likely values for the inputs, and bisects the indices.
SolverResult search(const Query &Q, const Network &Net,
                    const Network::Box &Ranges, uint64_t &Work);

/// The same, with the highest values for the indices and for Query::Grown.
SolverResult searchFurthest(const Query &Q, const Network &Net,
                            const Network::Box &Ranges, uint64_t &Work);

/// For Aim::Least. It proves nothing.
SolverResult searchLeast(const Query &Q, const Network &Net,
                         const Network::Box &Ranges, uint64_t &Work);

/// Whether the conditions contradict each other as linear inequalities, with
/// each product of symbols taken as one more variable.
bool refuteLinearly(const Query &Q, const Network &Net,
                    const Network::Box &Ranges, uint64_t &Work);

class Z3Solver {
public:
  Z3Solver();
  ~Z3Solver();
  Z3Solver(const Z3Solver &) = delete;
  Z3Solver &operator=(const Z3Solver &) = delete;

  /// Whether the query is linear and free of opaque symbols. On others Z3's
  /// time is hard to bound, or its model is no witness.
  static bool accepts(const Network &Net, const Network::Box &Ranges);

  SolverResult solve(const Query &Q, const Network &Net,
                     const Network::Box &Ranges, uint64_t &Work);

private:
  Z3_context Context;
};

} // namespace clang::cuda_launch::sym

#endif // CUDA_LAUNCH_SYMBOLIC_METHODS_H
