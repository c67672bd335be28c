//===- Ceiling.h - The least input at which a launch stops working --------===//

#ifndef CUDA_LAUNCH_FAULTS_CEILING_H
#define CUDA_LAUNCH_FAULTS_CEILING_H

#include "Faults/Strains.h"

namespace clang::cuda_launch {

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

/// Nothing if no input is shown to pass the limit, within the largest memory.
/// \p Assumed is one more condition on the inputs, or null.
std::optional<Ceiling> findCeiling(const KernelView &View,
                                   const Strain &Strained,
                                   Term Assumed = nullptr);

/// A bound on the product of the sizes of \p Found which keeps the launch from
/// it.
std::optional<Integer> boundBelow(const KernelView &View, const Ceiling &Found);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_FAULTS_CEILING_H
