//===- State.h - One point of the program, and joining two ----------------===//

#ifndef CUDA_LAUNCH_EVALUATOR_STATE_H
#define CUDA_LAUNCH_EVALUATOR_STATE_H

#include "Trace/Trace.h"
#include "Trace/ValueFactory.h"
#include "llvm/ADT/ImmutableMap.h"

namespace clang::cuda_launch {

/// All that can differ between two points of a run. Whatever is kept here is
/// merged where branches meet, and rolled back when an attempt is undone.
/// Copies are cheap, and share what they hold.
struct State {
  using Store = llvm::ImmutableMap<const Object *, const Aggregate *>;

  /// Of the objects that have been written.
  Store Contents{nullptr};
  /// An entry for each write, so that a join looks only at what differs.
  const Mark *Written = nullptr;
  /// The heap objects that have been made on the way here.
  const Mark *Allocated = nullptr;
  const Path *Reached = nullptr;
  /// A path that has thrown, aborted or been given up on keeps these, and hands
  /// its doubts on at the next join. A handler or a longjmp may go on from
  /// there.
  Facts Known;
  bool IsLive = true;
};

/// Owns the parts of states, and makes one state from another.
class StateFactory {
public:
  StateFactory(sym::TermContext &Terms, ValueFactory &Values)
      : Terms(Terms), Values(Values) {}

  Aggregate contents(const State &S, const Object *Target) const;
  void update(State &S, const Object *Target, Aggregate Contents);
  /// The objects written since \p Earlier, which \p Later descends from.
  SmallVector<const Object *> changedSince(const State &Earlier,
                                           const State &Later) const;

  const Path *extend(const Path *P, Term Condition);
  /// Adds those bytes of \p Target to \p List, unless they are there.
  void mark(const Mark *&List, const Object *Target, int64_t Offset = 0,
            int64_t Size = ValueFactory::Unlimited);
  void mark(const ConditionalMark *&List, ConditionalMark Entry);
  void markAllocated(State &S, const Object *Target);
  void markHostBuilt(Facts &Known, const Object *Target, Term Holds,
                     const Expr *Cause);

  /// Joins \p Other into \p Into, which no run reaches both of. Returns the
  /// condition under which a run came from \p Other.
  Term join(State &Into, const State &Other);
  /// Adds all that may be so in \p Other. Returns whether that was news about
  /// the run as a whole, or about one of the first \p Objects objects.
  bool addDoubts(Facts &Into, const Facts &Other, unsigned Objects = 0);

private:
  const Mark *append(const Mark *List, const Object *Target);
  const Mark *append(const Mark *List, Mark Entry);
  void joinMarks(State &Into, const State &Other, Term IsOther,
                 const ConditionalMark *Facts::*List);
  Term joinPaths(const Path *&Into, const Path *Other);

  sym::TermContext &Terms;
  ValueFactory &Values;
  State::Store::Factory Stores{/*canonicalize=*/false};
};

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_EVALUATOR_STATE_H
