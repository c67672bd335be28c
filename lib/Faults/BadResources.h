//===- BadResources.h - A launch that asks more than a GPU has ------------===//

#ifndef CUDA_LAUNCH_FAULTS_BADRESOURCES_H
#define CUDA_LAUNCH_FAULTS_BADRESOURCES_H

#include "Faults/Excess.h"
#include "Faults/FaultSearch.h"
#include "Query/KernelView.h"

namespace clang::cuda_launch {

/// The kernel waits for its whole grid, and the launch is not cooperative.
struct UncooperativeLaunch : ScenarioResult {
  const Expr *Barrier;
};

/// A cooperative grid has more blocks than can be resident.
struct CrowdedGrid : Excess {
  /// Whether the amount and the limit are for each multiprocessor.
  bool IsPerMultiprocessor;
};

/// A cooperative grid is sized by what fits of another kernel, or of this one
/// with fewer threads or less shared memory.
struct ForeignOccupancy : ScenarioResult {
  const OccupancyQuery *Query;
  bool IsOfOtherKernel;
};

/// The amount is the threads, and the limit how many there are registers for.
struct TooManyRegisters : Excess {
  unsigned Registers;
};

using BadResources = std::variant<UncooperativeLaunch, CrowdedGrid,
                                  ForeignOccupancy, TooManyRegisters>;

FaultSearch<BadResources> findBadResources(const KernelView &View,
                                           ArrayRef<const Target *> Targets,
                                           Occurrence Threshold);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_FAULTS_BADRESOURCES_H
