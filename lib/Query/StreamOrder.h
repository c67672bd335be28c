//===- StreamOrder.h - What waits for a piece of queued work --------------===//

#ifndef CUDA_LAUNCH_QUERY_STREAMORDER_H
#define CUDA_LAUNCH_QUERY_STREAMORDER_H

#include "Trace/StreamStep.h"
#include "llvm/ADT/SmallPtrSet.h"

namespace clang::cuda_launch {

/// A launch or another step of the host's.
struct HostWork {
  /// One of the two is null.
  const Launch *Launched;
  const StreamStep *Step;

  const Value &stream() const {
    return Launched ? Launched->Stream : Step->Stream;
  }
  const Path *reached() const {
    return Launched ? Launched->Reached : Step->Reached;
  }
  const Expr *source() const {
    return Launched ? Launched->Place : Step->Source;
  }
  bool is(StreamStep::Kind What) const { return Step && Step->What == What; }
};

/// In the order of the program. What is captured into a graph, or added to one,
/// does not run there and is left out.
std::vector<HostWork> workOf(const Trace &Launcher);

bool isDefaultStream(const Value &Stream);

/// Follows the host's steps after one piece of work, and tells which of them
/// wait for it. A step that only may be taken, or is not understood, counts as
/// waiting.
class Followers {
public:
  explicit Followers(const HostWork &First);

  /// Takes the next step. Returns whether it may start before the first ends.
  bool mayOvertake(const HostWork &Next);
  /// Whether no later step can.
  bool isSettled() const { return IsSettled; }

private:
  bool waitsOn(const Object *Stream);
  bool isUnconditional(const Path *Reached) const;

  const Path *const Origin;
  /// Whose further work comes after the first. Null is the default stream.
  llvm::SmallPtrSet<const Object *, 4> Streams;
  llvm::SmallPtrSet<const Object *, 4> Events;
  bool IsSettled = false;
};

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_QUERY_STREAMORDER_H
