//===- Shape.h - A query apart from the names of its symbols --------------===//

#ifndef CUDA_LAUNCH_SYMBOLIC_SHAPE_H
#define CUDA_LAUNCH_SYMBOLIC_SHAPE_H

#include "Symbolic/Question.h"
#include <string>

namespace clang::cuda_launch::sym {

/// All that the solver sees of a query: its terms in their order, with each
/// symbol reduced to its kind and its range. The instantiations of a launcher
/// have symbols of their own, and mostly ask questions of one shape.
class Shape {
public:
  explicit Shape(const Query &Q);

  /// A witness that has positions in place of symbols.
  using Values = llvm::SmallVector<std::pair<unsigned, Integer>, 0>;

  /// Queries with equal keys have the same answer, symbol for symbol.
  llvm::StringRef key() const { return Key; }
  size_t size() const { return Terms.size(); }
  Values valuesIn(const Witness &Example) const;
  Witness witnessFrom(const Values &Chosen) const;

private:
  std::vector<Term> Terms;
  llvm::DenseMap<Term, unsigned> Positions;
  std::string Key;
};

} // namespace clang::cuda_launch::sym

#endif // CUDA_LAUNCH_SYMBOLIC_SHAPE_H
