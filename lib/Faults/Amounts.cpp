//===- Amounts.cpp - Questions about one size of a launch -----------------===//

#include "Faults/Amounts.h"

namespace clang::cuda_launch {

Term signedValueOf(NumberRef Size) {
  while (Size->isTransparent() && Size->Value->range().Min >= 0)
    Size = Size->Operands[0];
  return Size->Value;
}

ScenarioResult solveForAmount(sym::TermContext &Terms, Scenario Base,
                              Term Fault, Term Amount) {
  Base.show(Amount);
  ScenarioResult Result = Scenario(Base)
                              .where(Fault)
                              .unexpectedUnless(Base.evidenceFor(Amount))
                              .solve();
  if (Result.Occurs == Occurrence::Unexpected &&
      Base.where(Terms.negate(Fault)).solve().isImpossible())
    Result.Occurs = Occurrence::Expected;
  return Result;
}

bool dependsOn(NumberRef N, NumberRef Amount) {
  NumberRef Origin = Amount->origin();
  return findStep(N, [&](NumberRef Step) {
    return Step == Origin ||
           (Step->Value == Origin->Value && !Step->Value->isConstant());
  });
}

} // namespace clang::cuda_launch
