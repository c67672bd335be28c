//===- LaneValues.h - Terms and paths, for all threads at once ------------===//

#ifndef CUDA_LAUNCH_REPLAY_LANEVALUES_H
#define CUDA_LAUNCH_REPLAY_LANEVALUES_H

#include "Replay/BlockRun.h"
#include "Replay/Doubts.h"
#include "Replay/ScriptIndex.h"
#include <deque>

namespace clang::cuda_launch {

/// Evaluates on demand, and keeps a result until a loop comes back to the
/// latest step that it depends on.
class LaneValues {
public:
  LaneValues(const ScriptIndex &Script, const BlockRun &Run, Provenance &Flow,
             Doubts &Open, uint64_t &Work);

  /// These stay where they are, but may change with the next iteration.
  const Column &of(Term T) { return evaluate(slotOf(T)); }
  const Column &presenceAt(const Path *P) { return evaluate(slotOf(P)); }

  /// \p T in \p Thread, if all that the threads have each loaded for themselves
  /// is zero.
  Lane withZeroData(Term T, unsigned Thread, unsigned Depth = 0);

  /// Gives \p Symbol those values in the threads that are \p Present.
  void define(Term Symbol, const Column &Values, const Column &Present);
  /// Has those be the threads that are at the start of the loop \p Inside, or
  /// if it is null, all that came to that loop.
  void setLooping(const Path *Inside, const Column *Present);
  /// Drops what depends on the steps of \p Loop.
  void forget(const ScriptIndex::LoopSteps &Loop);

private:
  struct Slot {
    /// Null for a path.
    Term Of = nullptr;
    /// Of a path: the one before it, and its condition.
    SmallVector<Slot *, 2> Operands;
    /// One more than the position of the latest step that it depends on.
    unsigned DefinedAt = 0;
    /// Zero if it has not been.
    uint64_t ComputedAt = 0;
    /// Whether its values are put there, and not computed.
    bool IsGiven = false;
    Column Values;
  };

  Slot &slotOf(Term T);
  Slot &slotOf(const Path *P);
  void link(Slot &S, Slot &Operand);
  Column leaf(Term Symbol) const;
  const Column &evaluate(Slot &S);
  void computeOperation(Slot &S);
  void computeDerived(Slot &S);
  Claim claimOf(const Slot &Condition, unsigned Thread) const;
  void computePresence(Slot &S);
  MutableArrayRef<Lane> resultOf(Slot &S, bool IsUniform);

  const ScriptIndex &Script;
  const BlockRun &Run;
  Provenance &Flow;
  Doubts &Open;
  uint64_t &Work;
  std::deque<Slot> Slots;
  llvm::DenseMap<const void *, Slot *> Known;
  uint64_t Clock = 1;
  /// By DefinedAt, when what depends on that step last became stale.
  std::vector<uint64_t> StaleSince;
};

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_REPLAY_LANEVALUES_H
