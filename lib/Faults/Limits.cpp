//===- Limits.cpp - Compares a launch with what targets allow -------------===//

#include "Faults/Limits.h"

namespace clang::cuda_launch {

/// Solves \p Base for \p Fault, which is expected if there is evidence for
/// \p Amount, or if the launch never runs without it.
static ScenarioResult solveFor(sym::TermContext &Terms, Scenario Base,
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

/// The GPUs other than \p Targets that would take their own way to \p L, or
/// give it their own \p Amount.
static TargetList laterTargets(FileAnalysis &File, const Launch &L, Term Amount,
                               ArrayRef<const Target *> Targets) {
  SmallVector<Term, 16> Behind = conditionsOf(L.Reached);
  Behind.push_back(Amount);
  if (llvm::none_of(Behind, [&](Term T) {
        return sym::mentions(T, File.device().property(DeviceProperty::Major));
      }))
    return {};
  TargetList Later;
  for (const Target &T : allTargets())
    if (Targets.empty() ? T.Version >= oldestTargetInUse().Version
                        : T.Version > Targets.back()->Version)
      Later.push_back(&T);
  return Later;
}

Excess findExcess(FileAnalysis &File, const Launch &L, Term Amount,
                  ArrayRef<const Target *> Targets,
                  llvm::function_ref<Integer(const Target &)> LimitOn) {
  sym::TermContext &Terms = File.terms();
  const Target *Any = &mostPermissiveTarget();
  Excess Worst{ScenarioResult::impossible()};
  SmallVector<Integer> Tried;
  auto Try = [&](const Target &On, Integer Limit) {
    Term Fault = Terms.exceeds(Amount, Limit);
    if (Fault->is(0) || (llvm::is_contained(Tried, Limit) &&
                         !Amount->has(sym::SymbolKind::Opaque)))
      return;
    bool OthersDiffer =
        Limit < LimitOn(*Any) && Amount->range().Min <= LimitOn(*Any);
    Scenario Base(File, L);
    Base.on(On, OthersDiffer).testing(Amount);
    ScenarioResult Found = solveFor(Terms, Base, Fault, Amount);
    if (Found.happens())
      Tried.push_back(Limit);
    if (Found.Occurs > Worst.Occurs)
      Worst = {Found, &On, Found.Example.evaluate(Amount).Min, Limit,
               OthersDiffer};
  };
  for (const Target *On : Targets.empty() ? ArrayRef(Any) : Targets)
    Try(*On, LimitOn(*On));

  for (const Target *On : laterTargets(File, L, Amount, Targets)) {
    if (LimitOn(*On) == LimitOn(*Any) || Amount->range().Min > LimitOn(*Any))
      Try(*On, LimitOn(*On));
    else if (!Terms.exceeds(Amount, LimitOn(*On))->is(0))
      Worst.doubt();
  }
  return Worst;
}

ScenarioResult findRejection(FileAnalysis &File, const Launch &L) {
  const Target &Any = mostPermissiveTarget();
  SmallVector<std::pair<Term, Integer>, 7> Limits = {
      {volumeOf(File.terms(), L.Block), Any.MaxThreadsPerBlock}};
  // One axis can show it where another is not known.
  for (unsigned Axis : Axes)
    Limits.push_back({L.Block[Axis]->Value, Any.MaxBlock[Axis]});
  ScenarioResult Worst = ScenarioResult::impossible();
  for (const auto &Entry : Limits) {
    Excess Over = findExcess(File, L, Entry.first, {},
                             [&](const Target &) { return Entry.second; });
    if (Over.happens())
      return Over;
    Worst.Occurs = std::max(Worst.Occurs, Over.Occurs);
  }
  return Worst;
}

ScenarioResult findOtherBlock(FileAnalysis &File, const Launch &L) {
  if (!L.PassedBlock)
    return ScenarioResult::impossible();
  sym::TermContext &Terms = File.terms();
  Term Threads = volumeOf(Terms, *L.PassedBlock);
  Term IsSame = Terms.truth(true);
  for (auto [Passed, Declared] : llvm::zip(*L.PassedBlock, L.Block))
    IsSame = Terms.both(IsSame, Terms.equal(Passed->Value, Declared->Value));
  Term IsAccepted =
      Terms.either(IsSame, Terms.equal(Threads, Terms.constant(1)));
  return solveFor(Terms, Scenario(File, L), Terms.negate(IsAccepted), Threads);
}

Term signedValueOf(NumberRef Size) {
  while (Size->isTransparent() && Size->Value->range().Min >= 0)
    Size = Size->Operands[0];
  return Size->Value;
}

ScenarioResult findEmptiness(FileAnalysis &File, const Launch &L,
                             NumberRef Size) {
  sym::TermContext &Terms = File.terms();
  Term Amount = signedValueOf(Size);
  Term Fault = Terms.negate(Terms.exceeds(Amount, 0));
  if (Fault->is(0))
    return ScenarioResult::impossible();
  ScenarioResult Found = solveFor(Terms, Scenario(File, L), Fault, Amount);
  if (Found.happens())
    return Found;
  ScenarioResult WithNoData = Scenario(File, L)
                                  .allowingEmptyInputs()
                                  .where(Fault)
                                  .unexpectedUnless(Terms.truth(false))
                                  .solve();
  return WithNoData.Occurs > Found.Occurs ? WithNoData : Found;
}

Truncation findTruncation(FileAnalysis &File, const Launch &L, NumberRef Size) {
  sym::TermContext &Terms = File.terms();
  Truncation Worst{ScenarioResult::impossible()};
  bool IsWhole = walkSteps(Size, [&](NumberRef N) {
    // Masks and remainders cut on purpose, and may be given anything.
    if (N->is(sym::Op::BitAnd) || N->is(sym::Op::BitXor) ||
        N->is(sym::Op::Rem) || N->is(sym::Op::Select))
      return false;
    Term Fault = Terms.exceeds(N->Exact, N->Type.range().Max);
    Scenario Base(File, L);
    if (N->Exact == N->Value || N->Type.Width == 64 || Fault->is(0) ||
        Base.evidenceFor(N->Exact)->is(0))
      return true;
    // Such an operand was negative before it was made unsigned.
    if (llvm::any_of(N->Operands, [](NumberRef Operand) {
          return Operand && signedValueOf(Operand)->range().Max < 0;
        }))
      return true;
    ScenarioResult Found =
        solveFor(Terms, Base.allowingOverflow(), Fault, N->Exact);
    if (Found.isExpected())
      Worst = {Found, N};
    else if (!Found.isImpossible())
      Worst.doubt();
    return true;
  });
  if (!IsWhole)
    Worst.doubt();
  return Worst;
}

ScenarioResult runsOn(FileAnalysis &File, const Launch &L, const Target &On,
                      const Path *InKernel) {
  Scenario Question(File, L);
  Question.on(On, /*OthersDiffer=*/true).where(InKernel);
  return (InKernel ? Question.running() : Question).solve();
}

} // namespace clang::cuda_launch
