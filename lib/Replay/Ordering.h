//===- Ordering.h - Which of two threads' steps must come first -----------===//

#ifndef CUDA_LAUNCH_REPLAY_ORDERING_H
#define CUDA_LAUNCH_REPLAY_ORDERING_H

#include "Arch/Target.h"
#include <cstdint>
#include <vector>

namespace clang::cuda_launch {

/// A replay takes the threads through each step together. That is only one of
/// the orders in which they may run, and this keeps what holds in all of them.
/// Where it cannot tell, it takes steps to be ordered.
class Ordering {
public:
  /// Counts the meetings so far.
  using Time = uint32_t;

  explicit Ordering(unsigned Threads) : Clocks(Threads) {}

  Time now() const { return Now; }
  /// Starts a meeting, which the next three are about.
  void tick() { ++Now; }
  /// A barrier of the block.
  void attend(unsigned Thread) { Clocks[Thread] = {Now, Now, 0, false}; }
  void skip(unsigned Thread) {
    if (!Clocks[Thread].Skipped)
      Clocks[Thread].Skipped = Now;
  }
  void attendInWarp(unsigned Thread) { Clocks[Thread].Warp = Now; }

  /// For something that may have been a barrier.
  void presumeBarrier() {
    tick();
    for (Clock &Each : Clocks)
      Each.Block = Now;
  }

  /// \p Thread may have waited for a step that the replay has yet to come to.
  /// That lasts until its next barrier.
  void setAdrift(unsigned Thread) { Clocks[Thread].IsAdrift = true; }
  /// Whether what \p Thread does now may really happen at another time.
  bool isOutOfStep(unsigned Thread) const {
    return Clocks[Thread].IsAdrift || Clocks[Thread].Skipped;
  }
  bool isAdrift(unsigned Thread) const { return Clocks[Thread].IsAdrift; }

  /// When \p Thread last met the block.
  Time lastBarrierOf(unsigned Thread) const { return Clocks[Thread].Block; }
  /// Whether what \p Earlier did at \p Then comes before what \p Later does
  /// now.
  bool areOrdered(unsigned Earlier, Time Then, unsigned Later) const {
    const Clock &Own = Clocks[Later];
    // A barrier waits for a thread that skips it, until that exits.
    return Earlier == Later || Then < Own.Block ||
           (Own.Skipped && Then >= Own.Skipped) ||
           (Then < Own.Warp && shareWarp(Earlier, Later));
  }
  static bool shareWarp(unsigned A, unsigned B) {
    return A / WarpSize == B / WarpSize;
  }

private:
  struct Clock {
    Time Block = 0;
    Time Warp = 0;
    /// The first barrier that it has skipped since then, or zero.
    Time Skipped = 0;
    bool IsAdrift = false;
  };

  std::vector<Clock> Clocks;
  Time Now = 0;
};

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_REPLAY_ORDERING_H
