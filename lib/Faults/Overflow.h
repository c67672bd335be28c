//===- Overflow.h - Indices that are computed in too few bits -------------===//

#ifndef CUDA_LAUNCH_FAULTS_OVERFLOW_H
#define CUDA_LAUNCH_FAULTS_OVERFLOW_H

#include "Query/KernelView.h"

namespace clang::cuda_launch {

/// A step of 32 bits whose result may not fit.
struct WrappedStep {
  enum Kind {
    Index,
    LoopIncrement,
    /// On the host, in the size of an allocation that the kernel is given.
    AllocationSize,
  };

  WrappedStep() = default;
  WrappedStep(Kind What, NumberRef Step)
      : What(What), Step(Step), Wanted(Step->Exact) {}

  Kind What = Index;
  NumberRef Step = nullptr;
  /// What that step would give with enough bits.
  Term Wanted = nullptr;
  /// The 64-bit variable that is given the result, or null.
  NumberRef Widened = nullptr;
  /// Whether the result goes into a variable of 32 bits.
  bool IsStoredNarrow = false;
};

struct Overflow : ScenarioResult {
  WrappedStep Wrapped = {};
};

/// The most likely overflow. Impossible if there is none.
Overflow findOverflow(const KernelView &View, Occurrence Threshold);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_FAULTS_OVERFLOW_H
