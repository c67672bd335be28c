//===- EmptyAxis.cpp - A grid or a block with nothing along an axis -------===//

#include "Faults/EmptyAxis.h"
#include "Faults/Amounts.h"

namespace clang::cuda_launch {

/// The condition that an input of \p Amount is zero, which a test on the way to
/// \p L has let in as "n >= 0" does.
static Term isAdmittedZero(sym::TermContext &Terms, const Launch &L,
                           Term Amount) {
  Term Zero = Terms.constant(0);
  Term Admitted = Terms.truth(false);
  for (Term Input : sizeInputsOf(Amount))
    if (llvm::is_contained(hostConditionsOf(L), Terms.atMost(Zero, Input)))
      Admitted = Terms.either(Admitted, Terms.isZero(Input));
  return Admitted;
}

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
  ScenarioResult WithNoData =
      Scenario(File, L)
          .allowingEmptyInputs()
          .where(Fault)
          .unknownUnless(isAdmittedZero(Terms, L, Amount))
          .unexpectedUnless(Terms.truth(false))
          .solve();
  return WithNoData.Occurs > Found.Occurs ? WithNoData : Found;
}

} // namespace clang::cuda_launch
