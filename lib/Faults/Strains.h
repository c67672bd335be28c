//===- Strains.h - The amounts that a launch must keep within limits ------===//

#ifndef CUDA_LAUNCH_FAULTS_STRAINS_H
#define CUDA_LAUNCH_FAULTS_STRAINS_H

#include "Faults/Excess.h"
#include "Faults/WrappedSteps.h"

namespace clang::cuda_launch {

/// An amount that has to stay within a limit.
struct Strain {
  enum Kind {
    GridAxis,
    /// A step on the way to the grid.
    GridStep,
    BlockAxis,
    BlockThreads,
    LaunchBound,
    SharedMemory,
    /// A step on the way to what the kernel uses.
    KernelStep,
  };

  Kind What;
  Term Amount;
  /// For a step, only the limit is filled in.
  Excess Over;
  unsigned Axis = 0;
  WrappedStep Wrapped = {};

  bool isStep() const { return What == GridStep || What == KernelStep; }
  bool isOfBlock() const {
    return What == BlockAxis || What == BlockThreads || What == LaunchBound;
  }
  /// Whether \p Other is the same piece of code, reached in another way.
  bool isLike(const Strain &Other) const;
};

std::vector<Strain> strainsOf(const KernelView &View,
                              ArrayRef<const Target *> Targets);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_FAULTS_STRAINS_H
