//===- Network.h - Narrows the ranges of a query's terms ------------------===//

#ifndef CUDA_LAUNCH_LIB_SYMBOLIC_NETWORK_H
#define CUDA_LAUNCH_LIB_SYMBOLIC_NETWORK_H

#include "cuda-launch/Symbolic/Solver.h"
#include <array>
#include <vector>

namespace clang::cuda_launch::sym {

/// A query's terms, operands first, as constraints between ranges.
class Network {
public:
  /// A range for each term, in the order of terms().
  using Box = std::vector<Range>;

  explicit Network(const Query &Q);

  llvm::ArrayRef<Term> terms() const { return Terms; }
  unsigned indexOf(Term T) const { return Indices.lookup(T); }

  /// The ranges that the query allows before any narrowing.
  Box initialBox() const { return Initial; }

  /// Removes values that no solution has. Returns false if none is left.
  bool narrow(Box &Ranges) const;

private:
  bool narrowResults(Box &Ranges) const;
  bool narrowOperands(Box &Ranges, bool &Changed) const;

  std::vector<Term> Terms;
  std::vector<std::array<unsigned, 3>> Operands;
  llvm::DenseMap<Term, unsigned> Indices;
  Box Initial;
};

/// The terms under \p Roots, operands first, not looking into opaque symbols.
std::vector<Term> inEvaluationOrder(llvm::ArrayRef<Term> Roots);

} // namespace clang::cuda_launch::sym

#endif // CUDA_LAUNCH_LIB_SYMBOLIC_NETWORK_H
