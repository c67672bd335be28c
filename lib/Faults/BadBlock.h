//===- BadBlock.h - A block that the launch rejects -----------------------===//

#ifndef CUDA_LAUNCH_FAULTS_BADBLOCK_H
#define CUDA_LAUNCH_FAULTS_BADBLOCK_H

#include "Faults/EmptyAxis.h"
#include "Faults/Excess.h"
#include "Faults/FaultSearch.h"
#include "Program/Location.h"
#include "Query/KernelView.h"

namespace clang::cuda_launch {

/// The launch passes a block that its kernel's __block_size__ rejects.
struct UndeclaredBlock : ScenarioResult {};

/// More threads than a target allows in a block.
struct TooManyThreads : Excess {};

/// The same, where the block is the very count that the grid is rounded up
/// from.
struct CountAsBlock : Excess {
  unsigned Axis = 0;
};

/// More threads than the kernel's __launch_bounds__ allow.
struct OverLaunchBound : Excess {
  Location Declared;
};

using BadBlock = std::variant<UndeclaredBlock, EmptyAxis, TooManyThreads,
                              CountAsBlock, OverlongAxis, OverLaunchBound>;

FaultSearch<BadBlock> findBadBlock(const KernelView &View,
                                   ArrayRef<const Target *> Targets);

/// A run in which the block is over the limits of every target.
ScenarioResult findRejection(FileAnalysis &File, const Launch &L);

/// The threads that the kernel's __launch_bounds__ allow, if that is known.
std::optional<Integer> launchBoundOf(FileAnalysis &File, const Launch &L);
/// Where they are written. The kernel must have them.
Location launchBoundPlace(const Launch &L);

/// The largest block that a launch can have on all of its targets.
struct BlockLimits {
  Integer MaxThreads;
  std::array<int64_t, 3> MaxAxes;
};

BlockLimits blockLimitsOf(FileAnalysis &File, const Launch &L,
                          ArrayRef<const Target *> Targets);

/// Whether the block is computed from the device's maxThreadsPerMultiProcessor.
bool usesMultiprocessorLimit(FileAnalysis &File, const Launch &L);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_FAULTS_BADBLOCK_H
