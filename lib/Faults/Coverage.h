//===- Coverage.h - Data that no thread reaches ---------------------------===//

#ifndef CUDA_LAUNCH_FAULTS_COVERAGE_H
#define CUDA_LAUNCH_FAULTS_COVERAGE_H

#include "Query/KernelView.h"

namespace clang::cuda_launch {

/// An item that the kernel's guard admits, or that the grid was computed from,
/// and that no thread of this or a later launch reaches.
struct Gap : ScenarioResult {
  enum Kind {
    /// One more block would reach it.
    BeyondGrid,
    /// One more thread in each block would.
    BeyondBlock,
    /// It is left over after the last whole vector.
    VectorTail,
    /// It is left over after each thread or block has had an equal share.
    ChunkTail,
  };
  Kind What = BeyondGrid;
  const Access *Where = nullptr;
  unsigned Axis = 0;
  /// The item, and how many there are.
  Term Item = nullptr;
  Term Items = nullptr;
  /// Whether the access is in a loop that moves its index.
  bool IsInStrideLoop = false;
};

struct CoverageReport {
  std::optional<Gap> Missed;
  /// Why there may be a gap all the same; empty if there is none.
  std::string Doubt;
  /// Whether the data is covered whatever the size of the block on that axis.
  std::array<bool, 3> IsBlockFree = {true, true, true};
};

CoverageReport checkCoverage(const KernelView &View);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_FAULTS_COVERAGE_H
