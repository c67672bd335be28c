//===- ExpectedInputs.h - The inputs that a launcher evidently expects ----===//

#ifndef CUDA_LAUNCH_QUERY_EXPECTEDINPUTS_H
#define CUDA_LAUNCH_QUERY_EXPECTEDINPUTS_H

#include "Trace/SymbolPool.h"
#include "Trace/Trace.h"

namespace clang::cuda_launch {

/// What the way to a launch says about the values that its author had in mind.
class ExpectedInputs {
public:
  /// \p WithStated says whether the sizes that the project states count too.
  ExpectedInputs(SymbolPool &Symbols, const Launch &L, bool WithStated);

  /// See Scenario::evidenceFor.
  Term forValue(Term T);

  /// Whether \p Other has the same sizes, and is reached in the same way.
  bool appliesTo(const Launch &Other, bool OtherWithStated) const {
    return WithStated == OtherWithStated &&
           std::tie(L.Host, L.Reached, L.Grid, L.Block) ==
               std::tie(Other.Host, Other.Reached, Other.Grid, Other.Block);
  }

private:
  void findBoundedTerms();
  Term forSymbol(Term Symbol);

  SymbolPool &Symbols;
  /// A copy, since a launch that a fix tries out is short-lived.
  const Launch L;
  const bool WithStated;
  sym::TermContext &Terms;
  SmallVector<Term, 16> HostPath;
  llvm::SmallDenseSet<Term> Bounded;
  /// For a term, the tests of it for a value that a case or a comparison names.
  llvm::DenseMap<Term, SmallVector<Term, 2>> Cases;
  llvm::DenseMap<Term, Term> Known;
};

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_QUERY_EXPECTEDINPUTS_H
