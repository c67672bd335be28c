//===- UntouchedElement.h - An element that no thread touches -------------===//

#ifndef CUDA_LAUNCH_FAULTS_UNTOUCHEDELEMENT_H
#define CUDA_LAUNCH_FAULTS_UNTOUCHEDELEMENT_H

#include "Query/KernelView.h"

namespace clang::cuda_launch {

/// If it happens, no thread of this launch or of one that goes with it touches
/// the element in the witness.
struct UntouchedElement : ScenarioResult {
  /// Whether the first question already showed that there is no such element.
  bool IsRuledOutAtOnce = false;
  /// Whether it is unknown because too many launches use the memory.
  bool HasTooManyLaunches = false;
};

/// Looks among the witnesses of \p Question for one in which nothing touches
/// the byte at \p Address of what \p A accesses.
UntouchedElement findUntouched(const KernelView &View, const Access &A,
                               const Scenario &Question, Term Address);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_FAULTS_UNTOUCHEDELEMENT_H
