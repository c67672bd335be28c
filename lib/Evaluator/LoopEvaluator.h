//===- LoopEvaluator.h - Loops, unrolled or summarised --------------------===//

#ifndef CUDA_LAUNCH_EVALUATOR_LOOPEVALUATOR_H
#define CUDA_LAUNCH_EVALUATOR_LOOPEVALUATOR_H

#include "Evaluator/Interpreter.h"
#include "Evaluator/Lifetimes.h"
#include "Evaluator/Memory.h"
#include "Source/Loop.h"
#include "clang/AST/StmtCXX.h"

namespace clang::cuda_launch {

/// Unrolls a short loop. Any other is run once, for an iteration whose number
/// is a symbol.
class LoopEvaluator : EvaluatorPart {
public:
  LoopEvaluator(Execution &Run, Interpreter &Code, Memory &Mem,
                Lifetimes &Lives)
      : EvaluatorPart(Run), Code(Code), Mem(Mem), Lives(Lives) {}

  /// \p S is a loop of any kind.
  void execute(const Stmt *S);

private:
  struct Induction;
  struct PassStart;
  struct ByteRange;

  Term testLoop(const Loop &L);
  void leaveUnless(Term Goes, Jumps &Exits);
  void runIteration(const Loop &L, Jumps &Exits);
  std::optional<Induction> asInduction(const Loop &L, const Expr *Update);
  std::optional<Integer> tripCount(const Loop &L, ArrayRef<Induction> Counters);
  std::optional<Induction> asIterator(const CXXForRangeStmt *Range);
  Integer tripCount(const CXXForRangeStmt *Range, const Induction &Iterator);
  bool unroll(const Loop &L);

  void advanceCounters(ArrayRef<Induction> Counters, Term Count);
  void updateFollowers(const Loop &L, const State &Entry, Term Count);
  Term assumeReached(const Loop &L, Term Count);
  Term enterAnyIteration(const Loop &L, ArrayRef<Induction> Counters,
                         const State &Entry, Term Count);
  void addAssigned(const Loop &L, SmallVectorImpl<ByteRange> &Changing);
  void addChanges(const PassStart &Head, const State &End,
                  SmallVectorImpl<ByteRange> &Changing);
  bool addReleases(const PassStart &Head, Term Count,
                   SmallVectorImpl<ConditionalMark> &Releases);
  void summarize(const Loop &L, ArrayRef<Induction> Counters,
                 std::optional<Integer> Trips);

  Interpreter &Code;
  Memory &Mem;
  Lifetimes &Lives;
};

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_EVALUATOR_LOOPEVALUATOR_H
