//===- AbandonedStride.cpp - A stride loop that a thread leaves too soon --===//

#include "Faults/AbandonedStride.h"
#include "Faults/DataExtent.h"
#include "llvm/ADT/STLExtras.h"

namespace clang::cuda_launch {

using sym::SymbolKind;

static constexpr size_t MaxQuestions = 8;

namespace {

/// A summarised loop whose counter starts at the thread's position.
struct StrideLoop {
  const LoopIncrement &Increment;
  /// The number of the iteration.
  Term Round;

  bool holds(const Access &A) const {
    const Path *P = A.Reached;
    while (P && P != Increment.Reached)
      P = P->Previous;
    return P != nullptr;
  }
  Term inRound(sym::TermContext &Terms, Term T, Integer Number) const {
    sym::Substitution Fixed = {{Round, Terms.constant(Number)}};
    return Terms.substitute(T, Fixed);
  }
};

} // namespace

/// Whether, in \p Example, anything gets to \p Byte of what \p A accesses,
/// other than the later rounds of the thread that has left.
static bool isReachedOtherwise(const KernelView &View, const StrideLoop &Loop,
                               const Access &A, Integer Byte,
                               const sym::Witness &Example) {
  sym::TermContext &Terms = View.File.terms();
  Term IsAbandoned = Terms.isNonZero(Loop.Round);
  for (auto [Symbol, Chosen] : Example)
    if (Symbol->isSymbol(SymbolKind::Index))
      IsAbandoned =
          Terms.both(IsAbandoned, Terms.equal(Symbol, Terms.constant(Chosen)));

  return llvm::any_of(View.accesses(), [&](const Access *Other) {
    if (Other->Address.Target != A.Address.Target ||
        (A.writes() && !Other->writes()))
      return false;
    Term Offset = Other->Address.Offset->Value;
    Scenario Question = View.reaching(*Other);
    if (Loop.holds(*Other))
      Question.where(Terms.negate(IsAbandoned));
    return !Question.withInputsOf(Example)
                .where(Terms.atMost(Offset, Terms.constant(Byte)))
                .where(Terms.exceeds(Terms.add(Offset, Other->Bytes), Byte))
                .solve()
                .isImpossible();
  });
}

/// A run in which a thread takes \p Exit in its first round, and would have
/// made the access \p A in its second.
static ScenarioResult findEarlyExit(const KernelView &View,
                                    const StrideLoop &Loop,
                                    const LoopExit &Exit, const Access &A) {
  sym::TermContext &Terms = View.File.terms();
  Scenario Question(View.File, View.L);
  Question.running().preferringFirstThread();
  for (Term Condition : conditionsOf(Exit.Reached))
    Question.where(Loop.inRound(Terms, Condition, 0));
  SmallVector<Term, 16> AtHead = conditionsOf(Exit.Entered);
  for (Term Condition : conditionsOf(A.Reached)) {
    // The path has it as unknown whether the loop gets past its first round.
    bool AsksIfStillRunning = Condition->has(SymbolKind::Opaque) &&
                              llvm::is_contained(AtHead, Condition) &&
                              Loop.inRound(Terms, Condition, 0)->is(1);
    if (!AsksIfStillRunning)
      Question.where(Loop.inRound(Terms, Condition, 1));
  }

  Term Address = Loop.inRound(Terms, A.Address.Offset->Value, 1);
  ScenarioResult Found = Question.show(Address).solve();
  std::optional<Integer> Byte = Found.Example.valueOf(Address);
  if (!Found.happens() || !Byte || View.isHandedOn(A.Address.Target) ||
      isReachedOtherwise(View, Loop, A, *Byte, Found.Example))
    return {};
  return Found;
}

static std::optional<StrideLoop> strideLoopOf(const KernelView &View,
                                              const LoopExit &Exit) {
  for (const LoopIncrement &Increment : View.Kernel.all<LoopIncrement>()) {
    Term Current = Increment.Next->Operands[0]->Value;
    if (Increment.Reached != Exit.Entered || !Current->has(SymbolKind::Index))
      continue;
    sym::TermSet Rounds = sym::symbolsOf(Current, SymbolKind::Iteration);
    if (Rounds.size() == 1)
      return StrideLoop{Increment, Rounds.front()};
  }
  return std::nullopt;
}

static const Comparison *lastTestOf(const KernelView &View,
                                    const LoopExit &Exit) {
  Term Last = Exit.Reached->Condition;
  for (const Comparison &C : View.Kernel.all<Comparison>())
    if (C.Result == Last || View.File.terms().negate(C.Result) == Last)
      return &C;
  return nullptr;
}

std::optional<AbandonedStride> findAbandonedStride(const KernelView &View) {
  if (!View.Kernel.isComplete())
    return std::nullopt;
  sym::TermContext &Terms = View.File.terms();
  size_t Questions = 0;
  for (const LoopExit &Exit : View.Kernel.all<LoopExit>()) {
    std::optional<StrideLoop> Loop = strideLoopOf(View, Exit);
    if (!Loop)
      continue;
    for (const Access *A : findWorkAccesses(View)) {
      if (!Loop->holds(*A) ||
          !sym::mentions(A->Address.Offset->Value, Loop->Round))
        continue;
      if (++Questions > MaxQuestions)
        return std::nullopt;
      ScenarioResult Found = findEarlyExit(View, *Loop, Exit, *A);
      if (!Found.happens())
        continue;
      Term Counter = Loop->Increment.Next->Operands[0]->Value;
      return AbandonedStride{Found,
                             A,
                             &Loop->Increment,
                             Loop->inRound(Terms, Counter, 0),
                             Loop->inRound(Terms, Counter, 1),
                             lastTestOf(View, Exit)};
    }
  }
  return std::nullopt;
}

} // namespace clang::cuda_launch
