//===- Doubt.h - Why a launch is not proved to be right -------------------===//

#ifndef CUDA_LAUNCH_FAULTS_DOUBT_H
#define CUDA_LAUNCH_FAULTS_DOUBT_H

#include "Trace/Trace.h"
#include <optional>

namespace clang::cuda_launch {

/// What keeps a finder that has found no fault from proving that there is none.
struct Doubt {
  enum Kind {
    /// The evaluation or the solver gave up, and Reason says why.
    GaveUp,
    TooManyFaults,
    TooManyAccesses,
    NoAccessFollowsThread,

    // These are about the access Where.
    UnknownIndex,
    MayOverrun,
    AllocationOutOfSight,
    MayMissData,
    NoGuard,
    OtherCondition,
    HandledRemainder,
    SeveralItemsPerThread,
    OtherRowLength,
    TooManyLaunches,
  };

  Doubt(Kind What) : What(What) {}
  Doubt(Kind What, const Access &A) : What(What), Where(A.Source) {}

  /// Nothing if \p Reason is empty.
  static std::optional<Doubt> gaveUp(StringRef Reason) {
    if (Reason.empty())
      return std::nullopt;
    Doubt Result(GaveUp);
    Result.Reason = Reason;
    return Result;
  }

  Kind What;
  const Expr *Where = nullptr;
  StringRef Reason;
};

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_FAULTS_DOUBT_H
