//===- StrayAccess.h - The access beyond the data to warn about -----------===//

#ifndef CUDA_LAUNCH_FAULTS_STRAYACCESS_H
#define CUDA_LAUNCH_FAULTS_STRAYACCESS_H

#include "Faults/FaultSearch.h"
#include "Faults/LaunchFacts.h"
#include "Query/LaunchCases.h"
#include <memory>

namespace clang::cuda_launch {

/// The most telling of a launch's bounds faults, with what is needed to explain
/// it.
struct StrayAccess : BoundsFault {
  explicit StrayAccess(const BoundsFault &Fault) : BoundsFault(Fault) {}

  /// If the fault shows only once the host has made a choice, the launch that
  /// has it.
  std::shared_ptr<const LaunchCase> Case;
  /// Whether the kernel shows that it is meant to keep the surplus threads out,
  /// so that it does not count on its callers for that.
  bool IsContradiction = false;
  /// The place in the lambda or the functor that is to blame, or null.
  const Expr *InFunctor = nullptr;

  /// These are null for a fault that leaves its allocation: the position of the
  /// surplus thread, and if there are any, the kernel's variable for it and the
  /// division that rounds the grid up.
  Term Position = nullptr;
  const VarDecl *Index = nullptr;
  NumberRef Quotient = nullptr;
};

/// Differs from checkBounds in three ways. A kernel that may count on whole
/// tiles is only Unexpected, each of the host's choices of a grid is tried by
/// itself, and a guard is judged by its form if the grid is handed in.
FaultSearch<StrayAccess> findStrayAccess(const LaunchFacts &Facts,
                                         Occurrence Threshold);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_FAULTS_STRAYACCESS_H
