//===- SwappedSizes.h - Sizes the wrong way round -------------------------===//

#ifndef CUDA_LAUNCH_FAULTS_SWAPPEDSIZES_H
#define CUDA_LAUNCH_FAULTS_SWAPPEDSIZES_H

#include "Faults/LaunchFacts.h"

namespace clang::cuda_launch {

/// A sign that a launch has two sizes in each other's places. It is a fault
/// only if it does harm, which is the run that this holds.
struct SwappedSizes : ScenarioResult {
  enum Kind {
    // The grid and the block.
    BlockDividedByGrid,
    AxisInWrongPlace,
    BlockCountsBlocks,
    SharedMemorySizedByGrid,
    // x and y.
    BlockAxes,
    GridAxes,
  };

  SwappedSizes(Kind Sign, const ScenarioResult &Harm)
      : ScenarioResult(Harm), Sign(Sign) {}

  Kind Sign;
  /// For GridAxes, the items that the grid's x and y are computed for.
  std::array<Term, 2> Items = {};

  bool swapsAxes() const { return Sign == BlockAxes || Sign == GridAxes; }
};

/// The first sign that the launch shows.
std::optional<SwappedSizes> findSwappedSizes(const LaunchFacts &Facts);

/// A run in which the kernel misses data or goes beyond it.
ScenarioResult findWrongData(const KernelView &View,
                             const CoverageReport &Coverage,
                             const BoundsReport &Bounds);

/// Whether no expected run misses data.
bool coversData(const KernelView &View);

/// What the grid is computed for, or else has a block for each of.
std::optional<Extent> itemsAlong(const KernelView &View, unsigned Axis);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_FAULTS_SWAPPEDSIZES_H
