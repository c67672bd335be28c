//===- Network.h - Narrows the ranges of a query's terms ------------------===//

#ifndef CUDA_LAUNCH_SYMBOLIC_NETWORK_H
#define CUDA_LAUNCH_SYMBOLIC_NETWORK_H

#include "Symbolic/Question.h"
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
  /// The same, if only the range at \p Index changed since the last narrowing.
  bool narrowFrom(Box &Ranges, unsigned Index) const;

private:
  /// The pass in which each range last changed. A pass skips what is settled.
  using Ages = llvm::SmallVector<uint8_t, 256>;

  bool propagate(Box &Ranges, Ages ChangedIn) const;
  bool narrowResults(Box &Ranges, Ages &ChangedIn, uint8_t Pass) const;
  bool narrowOperands(Box &Ranges, Ages &ChangedIn, uint8_t Pass) const;
  uint8_t lastChangeAround(unsigned Index, const Ages &ChangedIn) const;

  std::vector<Term> Terms;
  /// A slot that a term does not use names the term itself.
  std::vector<std::array<unsigned, 3>> Operands;
  llvm::DenseMap<Term, unsigned> Indices;
  Box Initial;
};

} // namespace clang::cuda_launch::sym

#endif // CUDA_LAUNCH_SYMBOLIC_NETWORK_H
