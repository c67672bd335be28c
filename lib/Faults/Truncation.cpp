//===- Truncation.cpp - A size that loses bits on the host ----------------===//

#include "Faults/Truncation.h"
#include "Faults/Amounts.h"

namespace clang::cuda_launch {

/// As "hash & 1023" and "seed % blocks" do, which may be given anything.
static bool cutsOnPurpose(NumberRef N) {
  return N->is(sym::Op::BitAnd) || N->is(sym::Op::BitXor) ||
         N->is(sym::Op::Rem) || N->is(sym::Op::Select);
}

Truncation findTruncation(FileAnalysis &File, const Launch &L, NumberRef Size) {
  sym::TermContext &Terms = File.terms();
  Truncation Worst{ScenarioResult::impossible()};
  bool IsWhole = walkSteps(Size, [&](NumberRef N) {
    if (cutsOnPurpose(N))
      return false;
    Term Fault = Terms.exceeds(N->Exact, N->Type.range().Max);
    Scenario Base(File, L);
    if (N->Exact == N->Value || N->Type.Width == 64 || Fault->is(0) ||
        Base.evidenceFor(N->Exact)->is(0))
      return true;
    // The -1 in "n + 255u + -1" is huge once it is unsigned, and meant to wrap.
    if (llvm::any_of(N->Operands, [](NumberRef Operand) {
          return Operand && signedValueOf(Operand)->range().Max < 0;
        }))
      return true;
    ScenarioResult Found =
        solveForAmount(Terms, Base.allowingOverflow(), Fault, N->Exact);
    if (Found.isExpected())
      Worst = Truncation{Found, N};
    else if (!Found.isImpossible())
      Worst.doubt();
    return true;
  });
  if (!IsWhole)
    Worst.doubt();
  return Worst;
}

} // namespace clang::cuda_launch
