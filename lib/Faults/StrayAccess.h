//===- StrayAccess.h - The access beyond the data to warn about -----------===//

#ifndef CUDA_LAUNCH_FAULTS_STRAYACCESS_H
#define CUDA_LAUNCH_FAULTS_STRAYACCESS_H

#include "Faults/FaultSearch.h"
#include "Faults/LaunchFacts.h"

namespace clang::cuda_launch {

/// The most telling of a launch's bounds faults, with what is needed to explain
/// it.
struct StrayAccess : BoundsFault {
  explicit StrayAccess(const BoundsFault &Fault) : BoundsFault(Fault) {}

  /// If a function out of sight computes the grid: the launch with the least
  /// grid that it can give, which is the one that has the fault.
  std::optional<Launch> LeastLaunch;
  /// The place in the lambda or the functor that is to blame, or null.
  const Expr *InFunctor = nullptr;

  /// These are null for a fault that leaves its allocation: the position of the
  /// surplus thread, and if there are any, the kernel's variable for it and the
  /// division that rounds the grid up.
  Term Position = nullptr;
  const VarDecl *Index = nullptr;
  NumberRef Quotient = nullptr;
};

/// Differs from checkBounds in two ways. A kernel that may count on whole tiles
/// is only Unexpected, and a grid from out of sight is tried at its least.
FaultSearch<StrayAccess> findStrayAccess(const LaunchFacts &Facts,
                                         Occurrence Threshold);

/// The faults that come from rounding up in the function out of sight that
/// computes the grid of \p Real. \p View has the least grid in its place.
BoundsReport checkUnderLeastGrid(const KernelView &View, const Launch &Real);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_FAULTS_STRAYACCESS_H
