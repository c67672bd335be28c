//===- Overflow.cpp - Indices and sizes that are computed in too few bits -===//

#include "Faults/Overflow.h"
#include "Assumptions/Assumptions.h"
#include "Faults/WideTwin.h"
#include "Query/Footprint.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/ADT/SmallPtrSet.h"

namespace clang::cuda_launch {

static bool isWide(Term Input) { return Input->range().Max > UINT32_MAX; }

/// A library's macro, such as CUDA_KERNEL_LOOP, says nothing of what its user
/// expects.
static bool isAuthorsOwn(const KernelView &View, NumberRef Step) {
  return !Step->Source || !View.File.program()
                               .unitOf(Step->Source)
                               .ast()
                               .getSourceManager()
                               .isInSystemMacro(Step->Source->getExprLoc());
}

/// A 64-bit count in the grid, with a 64-bit index to receive the product,
/// shows that the author expects more than 32 bits.
static bool expectsWideData(const KernelView &View,
                            const WrappedStep &Wrapped) {
  return Wrapped.Widened && Wrapped.Step->Kind == Number::Step::Operation &&
         isAuthorsOwn(View, Wrapped.Step) &&
         llvm::any_of(Axes, [&](unsigned Axis) {
           return sym::mentions(Wrapped.Wanted,
                                View.File.device().blockIndex(Axis)) &&
                  View.Extents[Axis] && !View.Extents[Axis]->Cap &&
                  llvm::any_of(sizeInputsOf(View.L.Grid[Axis]->Value), isWide);
         });
}

/// The condition under which the code, or the project, expects \p Inputs.
static Term evidenceFor(const KernelView &View, const WrappedStep &Wrapped,
                        const sym::TermSet &Inputs) {
  sym::TermContext &Terms = View.File.terms();
  auto AtMost = [&](Term Input, Integer Most) {
    return Terms.negate(Terms.exceeds(Input, Most));
  };
  Scenario Question(View.File, View.L);
  sym::TermSet Stated = View.File.symbols().Stated.among(Inputs);
  bool IsWideData = expectsWideData(View, Wrapped);
  Term Expected = Terms.truth(true);
  for (Term Input : Inputs) {
    if (Stated.contains(Input) || (IsWideData && isWide(Input)))
      continue;
    Term Own = IsWideData ? AtMost(Input, assumed::LargestNarrowFactor)
                          : Question.evidenceFor(Input);
    if (!Stated.empty())
      Own = Terms.either(Own, AtMost(Input, assumed::SmallFactor));
    Expected = Terms.both(Expected, Own);
  }
  // A test may bound the whole, and none of its inputs.
  return varies(Wrapped.Wanted) || Wrapped.Wanted->has(sym::SymbolKind::Opaque)
             ? Expected
             : Terms.either(Expected, Question.evidenceFor(Wrapped.Wanted));
}

/// The least run that has \p Evidence, in which \p Wrapped overflows.
static ScenarioResult findWitness(const KernelView &View,
                                  const WrappedStep &Wrapped,
                                  const sym::TermSet &Inputs, Term Evidence) {
  if (Evidence->is(0))
    return {};
  Scenario Question = passing(View, Wrapped, Wrapped.limit()).where(Evidence);
  ScenarioResult Found = Scenario(Question).solveForLeast(Inputs.getArrayRef());
  if (!Found.happens())
    Found = Question.solve();
  return Found.happens() && footprintOf(View, Found.Example, Wrapped.Use) <=
                                assumed::LargestMemory
             ? Found
             : ScenarioResult();
}

/// Whether the steps that may be meant to wrap, and so draw no finding, are
/// proved not to.
static bool restFits(const KernelView &View, ArrayRef<WrappedStep> Examined) {
  llvm::SmallPtrSet<NumberRef, 32> Tested;
  for (const WrappedStep &Wrapped : Examined)
    Tested.insert(Wrapped.Step);
  return llvm::all_of(View.accesses(), [&](const Access *A) {
    bool Fits = true;
    bool IsWhole = walkSteps(A->Address.Offset, [&](NumberRef N) {
      if (Fits && N->Exact != N->Value && N->Type.Width <= 32 &&
          Tested.insert(N).second)
        Fits =
            View.reaching(*A)
                .allowingOverflowInKernel()
                .where(View.File.terms().exceeds(N->Exact, N->Type.range().Max))
                .isRefuted();
      return Fits;
    });
    return Fits && IsWhole;
  });
}

Overflow findOverflow(const KernelView &View) {
  Overflow Worst{ScenarioResult::impossible()};
  std::vector<WrappedStep> Steps = wrappedStepsOf(View);
  WideProducts Wide(View);
  for (const WrappedStep &Wrapped : Steps) {
    if (!Wrapped.mayWrap() || everPassing(View, Wrapped).isRefuted())
      continue;
    sym::TermSet Inputs = inputsBehind(View, Wrapped);
    Term Evidence = evidenceFor(View, Wrapped, Inputs);
    if (ScenarioResult Found = findWitness(View, Wrapped, Inputs, Evidence);
        Found.happens())
      return {Found, Wrapped};
    if (std::optional<WideTwin> Twin = Wide.findWideTwin(Wrapped);
        Twin && isAuthorsOwn(View, Twin->Step))
      if (ScenarioResult Found =
              findWitness(View, Wrapped, Inputs, Twin->NeedsItsBits);
          Found.happens())
        return {Found, Wrapped, Twin->Step};
    if (Worst.isImpossible() &&
        (Evidence->is(0) || !everPassing(View, Wrapped).solve().isImpossible()))
      Worst.doubt();
  }
  if (Worst.isImpossible() &&
      (!View.Kernel.doubtOnAccesses().empty() || !restFits(View, Steps)))
    Worst.doubt();
  return Worst;
}

Overflow findTruncation(const KernelView &View, NumberRef Size) {
  Overflow Worst{ScenarioResult::impossible()};
  for (const WrappedStep &Wrapped : wrappedStepsOf(View.File.terms(), Size)) {
    if (!Wrapped.mayWrap())
      continue;
    sym::TermSet Inputs = inputsBehind(View, Wrapped);
    Term Evidence = evidenceFor(View, Wrapped, Inputs);
    if (Evidence->is(0) || everPassing(View, Wrapped).solve().isImpossible())
      continue;
    if (ScenarioResult Found = findWitness(View, Wrapped, Inputs, Evidence);
        Found.happens())
      return {Found, Wrapped};
    Worst.doubt();
  }
  return Worst;
}

} // namespace clang::cuda_launch
