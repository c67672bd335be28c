//===- GuardProof.h - What a guard takes from a launch --------------------===//

#ifndef CUDA_LAUNCH_FIXES_GUARDS_GUARDPROOF_H
#define CUDA_LAUNCH_FIXES_GUARDS_GUARDPROOF_H

#include "Fixes/Framework/FixProof.h"

namespace clang::cuda_launch {

/// Every edit of a guard keeps the threads at or past some limit from a part of
/// the kernel. This is that, with the values of one launch.
struct Cut {
  Term Position;
  Term Limit;
  /// Whether something is in that part, by its place in the kernel's own body,
  /// which may be null, and by the way to it.
  std::function<bool(const Stmt *, const Path *)> Skips;
  /// The test that is corrected, or null.
  const Comparison *Test = nullptr;
};

/// Right if those threads lose nothing but their faults. Where they would also
/// stop writing to padding, \p Proof assumes that nothing needs it.
Standing judgeCut(const KernelView &View, const Cut &Made, FixProof &Proof);

/// Judges what \p Test comes to in the launch of \p View, if it is tightened to
/// \p Limit, or if that is null, to a strict test of its own bound.
Standing judgeTightening(const KernelView &View, const BinaryOperator *Test,
                         Term Limit, FixProof &Proof);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_FIXES_GUARDS_GUARDPROOF_H
