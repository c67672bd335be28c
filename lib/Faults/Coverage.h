//===- Coverage.h - Data that no thread reaches ---------------------------===//

#ifndef CUDA_LAUNCH_FAULTS_COVERAGE_H
#define CUDA_LAUNCH_FAULTS_COVERAGE_H

#include "Faults/Doubt.h"
#include "Query/KernelView.h"

namespace clang::cuda_launch {

/// An item that the kernel's guard admits, or that the grid was computed from,
/// and that the launch may be too small for.
struct EdgeItem {
  enum Kind {
    /// One more block would reach it.
    BeyondGrid,
    /// One more thread in each block would.
    BeyondBlock,
    /// It is left over after the last whole vector.
    VectorTail,
    /// It is left over after each thread or block has had an equal share.
    ChunkTail,
    /// A thread is started for it, and fails a test against a size of the
    /// launch.
    KeptOut,
  };
  EdgeItem(Kind What, const Access &A) : What(What), Where(&A) {}

  Kind What;
  const Access *Where;
  unsigned Axis = 0;
  /// The item, and how many there are.
  Term Item = nullptr;
  Term Items = nullptr;
  /// Whether the access is in a loop that moves its index.
  bool IsInStrideLoop = false;
};

/// One that no thread of this or a later launch reaches.
struct MissedItem : ScenarioResult, EdgeItem {};

struct CoverageReport {
  std::optional<MissedItem> Missed;
  /// Why data may be missed all the same, if it may.
  std::optional<Doubt> Unproved;
  /// Whether the data is covered whatever the size of the block on that axis.
  std::array<bool, 3> IsBlockFree = {true, true, true};

  /// The missed item, if the code expects a run that misses it; or null.
  const MissedItem *expectedMiss() const {
    return Missed && Missed->isExpected() ? &*Missed : nullptr;
  }
};

CoverageReport checkCoverage(const KernelView &View);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_FAULTS_COVERAGE_H
