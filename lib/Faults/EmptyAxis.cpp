//===- EmptyAxis.cpp - A grid or a block with nothing along an axis -------===//

#include "Faults/EmptyAxis.h"
#include "Faults/Amounts.h"

namespace clang::cuda_launch {

ScenarioResult findEmptiness(FileAnalysis &File, const Launch &L,
                             NumberRef Size) {
  sym::TermContext &Terms = File.terms();
  Term Amount = signedValueOf(Size);
  Term Fault = Terms.negate(Terms.exceeds(Amount, 0));
  if (Fault->is(0))
    return ScenarioResult::impossible();
  ScenarioResult Found =
      solveForAmount(Terms, Scenario(File, L), Fault, Amount);
  if (Found.happens())
    return Found;
  ScenarioResult WithNoData = Scenario(File, L)
                                  .allowingEmptyInputs()
                                  .where(Fault)
                                  .unexpectedUnless(Terms.truth(false))
                                  .solve();
  return WithNoData.Occurs > Found.Occurs ? WithNoData : Found;
}

} // namespace clang::cuda_launch
