//===- DeadBuffer.cpp - A kernel uses freed memory, or a null pointer -----===//

#include "Faults/DeadBuffer.h"

namespace clang::cuda_launch {

using sym::SymbolKind;

/// Of the accesses to dead buffers, how many are asked about.
static constexpr size_t MaxDeadAccesses = 32;

static bool isFlag(Term Input) {
  return Input->range().Max == 1 && !Input->name().empty();
}

/// Whether the code by itself shows that \p A can be made while \p IsDead
/// holds. Two inputs may be kept in step by the callers, and a mode may never
/// have a value for which no buffer is allocated.
static bool isEvident(const KernelView &View, const Access &A, Term IsDead,
                      bool WasFreed) {
  auto FreeInputsOf = [&](ArrayRef<Term> Conditions) {
    sym::TermSet Inputs = sym::symbolsOf(Conditions, SymbolKind::Input);
    Inputs.remove_if([&](Term Input) {
      // Whoever calls contiguous() expects a tensor that is not.
      return View.isTiedToLaunch(Input) ||
             (WasFreed && View.File.symbols().is(Input, TensorPart::Trait)) ||
             Input == A.Address.Target->IsNonNull ||
             View.File.symbols().RunTimeInputs.contains(Input);
    });
    return Inputs;
  };
  SmallVector<Term, 16> InKernel = conditionsOf(A.Reached);
  sym::TermSet Deciding = FreeInputsOf(InKernel);
  // A null pointer often comes with a count of zero.
  if (WasFreed)
    Deciding.set_subtract(sizeInputsOf(InKernel));

  sym::TermSet Own = FreeInputsOf(IsDead);
  if (Own.empty())
    return Deciding.empty();
  Deciding.set_union(Own);
  for (Term Input : FreeInputsOf(conditionsOf(View.L.Reached)))
    if (!Input->name().empty())
      Deciding.insert(Input);
  return Deciding.size() == 1 && isFlag(Deciding.front());
}

DeadBuffer findDeadBuffer(const KernelView &View) {
  DeadBuffer Worst{ScenarioResult::impossible()};
  size_t Questions = 0;
  auto Ask = [&](const Access &A, Term IsDead, const ConditionalMark *Freed) {
    if (Worst.isExpected())
      return;
    if (++Questions > MaxDeadAccesses)
      return Worst.doubt();
    ScenarioResult Found = Scenario(View.File, View.L)
                               .running()
                               .where(A.Reached)
                               .where(IsDead)
                               .unexpectedUnless(View.File.terms().truth(
                                   isEvident(View, A, IsDead, Freed)))
                               .solve();
    if (Found.Occurs > Worst.Occurs)
      Worst = {Found, &A, IsDead, Freed};
  };

  for (const Access *A : View.accesses())
    if (const ConditionalMark *Freed =
            View.L.Known.releaseOf(A->Address.Target))
      Ask(*A, Freed->Holds, Freed);
  for (const NullAccess &A : View.Kernel.all<NullAccess>())
    Ask(A, A.IsNull, nullptr);
  return Worst;
}

} // namespace clang::cuda_launch
