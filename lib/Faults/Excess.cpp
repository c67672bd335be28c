//===- Excess.cpp - An amount over what a target allows -------------------===//

#include "Faults/Excess.h"
#include "Faults/Amounts.h"

namespace clang::cuda_launch {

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
  // The limits that have a witness already.
  SmallVector<Integer> Tried;
  auto Try = [&](const Target &On, Integer Limit) {
    Term Fault = Terms.exceeds(Amount, Limit);
    if (Fault->is(0) || (llvm::is_contained(Tried, Limit) &&
                         !Amount->has(sym::SymbolKind::Opaque)))
      return;
    bool OthersDiffer =
        Limit < LimitOn(*Any) && Amount->range().Min <= LimitOn(*Any);
    Scenario Base(File, L);
    Base.on(On, OthersDiffer).testing(Amount).expectingStatedSizes();
    ScenarioResult Found = solveForAmount(Terms, Base, Fault, Amount);
    if (Found.happens())
      Tried.push_back(Limit);
    if (Found.Occurs <= Worst.Occurs)
      return;
    Worst = Excess{Found};
    Worst.On = &On;
    Worst.Amount = Found.Example.evaluate(Amount).Min;
    Worst.Limit = Limit;
    Worst.DependsOnTarget = OthersDiffer;
  };
  // A target that has code of its own has a launch of its own.
  auto RunsThisCode = [&](const Target *On) {
    return Targets.empty() || L.CompiledFor.empty() ||
           llvm::is_contained(L.CompiledFor, On) ||
           !llvm::is_contained(File.targets(), On);
  };
  for (const Target *On : Targets.empty() ? ArrayRef(Any) : Targets)
    if (RunsThisCode(On))
      Try(*On, LimitOn(*On));
  if (!Targets.empty() && !RunsThisCode(Targets.back()))
    return Worst;

  for (const Target *On : laterTargets(File, L, Amount, Targets)) {
    if (LimitOn(*On) == LimitOn(*Any) || Amount->range().Min > LimitOn(*Any))
      Try(*On, LimitOn(*On));
    else if (!Terms.exceeds(Amount, LimitOn(*On))->is(0))
      Worst.doubt();
  }
  return Worst;
}

Excess findExcess(FileAnalysis &File, const Launch &L, Term Amount,
                  Integer Limit) {
  return findExcess(File, L, Amount, /*Targets=*/{},
                    [&](const Target &) { return Limit; });
}

} // namespace clang::cuda_launch
