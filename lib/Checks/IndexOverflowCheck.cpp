//===- IndexOverflowCheck.cpp - An index computed in too few bits ---------===//

#include "Checks/Framework/WitnessedFinding.h"
#include "Checks/Framework/Wording.h"
#include "Checks/Registry.h"
#include "Faults/Overflow.h"
#include "Faults/SourcePlaces.h"
#include "Fixes/WidenFix.h"
#include "Source/Syntax.h"

namespace clang::cuda_launch {

static StringRef nounFor(WrappedStep::Kind What) {
  switch (What) {
  case WrappedStep::Index:
    return "index";
  case WrappedStep::LoopIncrement:
    return "loop's counter";
  case WrappedStep::Size:
  case WrappedStep::AllocationSize:
    return "size";
  }
  llvm_unreachable("every kind of step has a noun");
}

static Finding describe(const KernelView &View, const Overflow &Over) {
  const Launch &L = View.L;
  const WrappedStep &Wrapped = Over.Wrapped;
  const Expr *Source = writtenSource(View.File.program(), Wrapped.Step);
  WitnessedFinding Found(L, Over.Example, (Source ? Source : L.Place),
                         "this " + nounFor(Wrapped.What) + " should reach " +
                             valueIn(Over.Example, Wrapped.Wanted) +
                             ", but is computed in 32 bits and wraps to " +
                             valueIn(Over.Example, Wrapped.Step->Value));
  Found.IsPastCeiling = true;
  sym::TermSet Sizes = inputsBehind(View, Wrapped);
  if (Wrapped.What == WrappedStep::AllocationSize)
    Found.noteInputs(Sizes.getArrayRef())
        .note(L.Place, "the buffer is given to this launch");
  else if (Wrapped.What == WrappedStep::Size)
    Found.noteInputs(Sizes.getArrayRef())
        .note(L.Place, "this launch uses the result");
  else
    Found.noteLaunch("", Sizes.getArrayRef());
  if (Over.WideTwin && Over.WideTwin->Source)
    Found.note(Over.WideTwin->Source,
               "this cast shows that the product needs 64 bits");
  if (Wrapped.Widened)
    Found.note(Wrapped.Widened->Variable,
               "'" + nameOf(Wrapped.Widened->Variable) +
                   "' has 64 bits, but gets the result too late");
  Found.Propose = [Over](FixProof Proof) {
    return widen(Over, std::move(Proof));
  };
  return Found.noteCaller();
}

namespace {

class IndexOverflowCheck : public LaunchCheck {
public:
  using LaunchCheck::LaunchCheck;

private:
  CheckResult judge(const LaunchFacts &Facts) override {
    Overflow Over = findOverflow(Facts);
    if (Over.happens())
      return describe(Facts, Over);
    StringRef Why = Facts.Kernel.doubtOnAccesses();
    return safeOrUnknown(
        Over.Occurs, "every index fits its type",
        Why.empty() ? "an index is not known, or nothing bounds it" : Why);
  }

  std::optional<Finding> describeCeiling(const Ceiling &Found) override {
    if (Found.What != Strain::KernelStep)
      return std::nullopt;
    return describe(factsOf(*Found.L), Overflow{Found.Over, Found.Wrapped});
  }
};

} // namespace

DEFINE_CHECK(IndexOverflow)

} // namespace clang::cuda_launch
