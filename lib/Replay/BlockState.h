//===- BlockState.h - What the parts of one replay share ------------------===//

#ifndef CUDA_LAUNCH_REPLAY_BLOCKSTATE_H
#define CUDA_LAUNCH_REPLAY_BLOCKSTATE_H

#include "Replay/LaneValues.h"
#include "Replay/Ordering.h"

namespace clang::cuda_launch {

/// A value that is undefined. That is a fault only once it is used.
using Hazard = std::variant<UnwrittenRead, AbsentLane, Race>;

struct BlockState {
  BlockState(const ScriptIndex &Script, const BlockRun &Run)
      : Script(Script), Run(Run), Threads(Run.Block.threads()) {}

  const ScriptIndex &Script;
  const BlockRun &Run;
  const unsigned Threads;
  ReplayResult Result;
  Provenance Flow;
  Doubts Open;
  Ordering Order{Threads};
  LaneValues Values{Script, Run, Flow, Open, Result.Work};

  /// The Taint of each is one more than its position.
  std::vector<Hazard> Hazards;
  /// What threads have handed to each other.
  std::vector<Sources> Exchanged;
  /// Only the threads that imply this are sure to have met the last barrier.
  Presence LastBarrier = Certain;
  /// Whether the order of the replay may not be one that the threads can take,
  /// so that none of its faults count.
  bool IsAbandoned = false;

  Lane undefined(const Hazard &Cause) {
    Hazards.push_back(Cause);
    return {0, Flow.undefined(Hazards.size()), Knowledge::Obscure};
  }
  void noteExchange(const Lane &Given) {
    if (Run.TracesFlow && Given.From)
      Exchanged.push_back(Given.From);
  }
  /// Calls \p Visit with each thread that may be \p Present, and its presence.
  template <typename Visitor>
  void forEachThread(const Column &Present, Visitor Visit) {
    Result.Work += Threads;
    for (unsigned Thread = 0; Thread < Threads; ++Thread)
      if (Presence There = presenceOf(Present[Thread]); There != Absent)
        Visit(Thread, There);
  }
};

/// Presences that are all alike are kept as one.
inline bool isDeserted(const Column &Present) {
  return Present.isUniform() && presenceOf(Present[0]) == Absent;
}

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_REPLAY_BLOCKSTATE_H
