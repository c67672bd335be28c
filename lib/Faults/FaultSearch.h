//===- FaultSearch.h - What a finder comes back with ----------------------===//
//
// Each fault has a finder in this folder, in a file that is named for it. A
// finder takes facts, and gives back the fault with its witness. It words
// nothing.
//
// One that asks a single question returns a struct that extends ScenarioResult.
// One that asks several returns a FaultSearch. Where it takes a Threshold, that
// is the least Occurrence that counts as a fault.
//
//===----------------------------------------------------------------------===//

#ifndef CUDA_LAUNCH_FAULTS_FAULTSEARCH_H
#define CUDA_LAUNCH_FAULTS_FAULTSEARCH_H

#include "Query/Scenario.h"
#include <optional>
#include <variant>

namespace clang::cuda_launch {

/// The most worrying of the answers that a finder has had so far.
class WorstCase {
public:
  /// Takes \p Answer into account, and hands it back.
  template <typename Result> Result note(Result Answer) {
    Occurs = std::max(Occurs, Answer.Occurs);
    return Answer;
  }
  /// Records that something could not be ruled out.
  void doubt() { Occurs = std::max(Occurs, Occurrence::Unknown); }
  void doubtUnless(bool IsProved) {
    if (!IsProved)
      doubt();
  }

  Occurrence occurrence() const { return Occurs; }

private:
  Occurrence Occurs = Occurrence::Impossible;
};

/// A fault to report, or else how sure it is that there is none.
template <typename FaultT> struct FaultSearch {
  /// \p Found is a FaultT or, if that is a variant, one of its alternatives.
  template <typename Kind>
  FaultSearch(Kind Found)
      : Fault(std::move(Found)), Worst(Occurrence::Expected) {}
  FaultSearch(WorstCase Answers) : Worst(Answers.occurrence()) {}
  FaultSearch(Occurrence Worst) : Worst(Worst) {}

  std::optional<FaultT> Fault;
  Occurrence Worst;
};

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_FAULTS_FAULTSEARCH_H
