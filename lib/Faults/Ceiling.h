//===- Ceiling.h - The least input at which a launch stops working --------===//

#ifndef CUDA_LAUNCH_FAULTS_CEILING_H
#define CUDA_LAUNCH_FAULTS_CEILING_H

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

/// Over has the least run in which the amount passes the limit.
struct Ceiling : Strain {
  const Launch *L;
  /// The inputs that have to be more than 1 for it.
  SmallVector<Term, 2> Sizes;
  /// The memory that this run takes at least; 0 if it is not known.
  Integer Bytes;

  /// What ceilings are ranked by: the bytes, or else the largest size.
  Integer magnitude() const;
};

std::vector<Strain> strainsOf(const KernelView &View,
                              ArrayRef<const Target *> Targets);

/// Nothing if no input is shown to pass the limit, within the largest memory.
/// \p Assumed is one more condition on the inputs, or null.
std::optional<Ceiling> findCeiling(const KernelView &View,
                                   const Strain &Strained,
                                   Term Assumed = nullptr);

/// Whether data as people have it gets to \p Found.
bool isWithinReach(const KernelView &View, const Ceiling &Found);

/// A bound on the product of the sizes of \p Found which keeps the launch from
/// it.
std::optional<Integer> boundBelow(const KernelView &View, const Ceiling &Found);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_FAULTS_CEILING_H
