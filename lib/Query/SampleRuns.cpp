//===- SampleRuns.cpp - Numbers with which to replay a launch -------------===//

#include "Query/SampleRuns.h"
#include "Assumptions/Assumptions.h"
#include "Query/Allocations.h"
#include "Query/WarpWidth.h"

namespace clang::cuda_launch {

using sym::SymbolKind;

SampleRuns::SampleRuns(const KernelView &View, const ScriptIndex &Script)
    : View(View), L(View.L), Conditions(hostConditionsOf(L)) {
  FileAnalysis &File = View.File;
  sym::TermContext &Terms = File.terms();
  SmallVector<Term> Used(geometryOf(L));
  Used.push_back(L.SharedBytes->Value);
  sym::TermSet OfLaunch = sym::symbolsOf(Used);
  llvm::append_range(Used, Script.terms());

  Sizes = sizeInputsOf(Used);
  Sizes.remove_if([&](Term Input) {
    return Input == File.device().multiprocessors() || isWarpWidth(Input) ||
           File.symbols().is(Input, TensorPart::Trait);
  });
  sym::TermSet OnHost = sym::symbolsOf(Conditions);
  for (Term Symbol : sym::symbolsOf(Used)) {
    if (Symbol->isSymbol(SymbolKind::Opaque) && OnHost.contains(Symbol))
      Tested.insert(Symbol);
    else if (OnHost.contains(Symbol) || OfLaunch.contains(Symbol))
      Modes.insert(Symbol);
    ReadsBlockIndex |= llvm::any_of(Axes, [&](unsigned Axis) {
      return Symbol == File.device().blockIndex(Axis);
    });
  }
  findAdaptedInputs();

  const Target &Any = mostPermissiveTarget();
  auto Limit = [&](Term Amount, Integer Most) {
    Conditions.push_back(Terms.negate(Terms.exceeds(Amount, Most)));
  };
  for (unsigned Axis : Axes)
    Limit(L.Grid[Axis]->Value, Any.MaxGrid[Axis]);
  Limit(volumeOf(Terms, L.Block), Any.MaxThreadsPerBlock);
  Limit(L.SharedBytes->Value, Any.MaxSharedMemory);
  Limit(allocatedBytes(File.symbols(), L), assumed::LargestMemory);
}

void SampleRuns::findAdaptedInputs() {
  auto AddSole = [&](NumberRef Amount) {
    if (sym::TermSet Inputs = sizeInputsOf(Amount->Value);
        Inputs.size() == 1 && Sizes.contains(Inputs.front()))
      Adapted.insert(Inputs.front());
  };
  for (const std::optional<Extent> &Of : View.Extents)
    if (Of && Of->RoundsUp)
      AddSole(Of->Items);
  for (NumberRef Threads : L.Block) {
    if (Term Input = withoutWraps(Threads->Value); Sizes.contains(Input))
      BlockInputs.insert(Input);
    else if (findStep(Threads, [&](NumberRef N) {
               std::optional<Extent> Of = extentOf(View.File.symbols(), N);
               return N->is(sym::Op::Min) || N->is(sym::Op::Select) ||
                      (Of && Of->RoundsUp);
             }))
      AddSole(Threads);
  }
  Adapted.set_subtract(BlockInputs);
}

sym::Witness SampleRuns::preferredInputs(Choice Wanted) const {
  // The least multiple of the block that is a power of two times as large.
  Integer Factor =
      volumeOf(View.File.terms(), L.Block)->value().value_or(WarpSize);
  Integer Round = assumed::RoundSizes[Wanted.Round];
  while (Factor > 0 && Factor % 2 == 0)
    Factor /= 2;
  Round *= std::max<Integer>(Factor, 1);

  bool IsFlat = L.Block[1]->Value->is(1) && L.Block[2]->Value->is(1);
  const auto &Usual = IsFlat ? assumed::UsualBlocks : assumed::UsualBlockSides;
  sym::Witness Preferred;
  for (Term Input : Sizes) {
    Integer Size = BlockInputs.contains(Input)
                       ? Usual[Usual.size() - 1 - Wanted.Round % Usual.size()]
                   : Wanted.IsOdd && Adapted.contains(Input) ? assumed::OddSize
                                                             : Round;
    Preferred.set(Input,
                  std::clamp(Size, Input->range().Min, Input->range().Max));
  }
  return Preferred;
}

/// Halves the inputs that break a condition. Those that still do are left out,
/// for the solver to choose.
sym::Witness SampleRuns::withinConditions(const sym::Witness &Preferred) const {
  static constexpr unsigned MaxHalvings = 12;
  sym::Witness Values = Preferred;
  sym::TermSet Breaking;
  for (unsigned Halvings = 0; Halvings <= MaxHalvings; ++Halvings) {
    Breaking.clear();
    for (Term Condition : Conditions)
      if (Condition->has(SymbolKind::Input) && Values.evaluate(Condition).is(0))
        Breaking.set_union(View.File.solver().symbolsOf(Condition));
    if (Breaking.empty())
      break;
    for (Term Input : Breaking)
      if (Sizes.contains(Input))
        Values.set(Input, std::max(Input->range().Min,
                                   (*Values.valueOf(Input) + 1) / 2));
  }
  sym::Witness Kept;
  for (auto [Input, Size] : Values)
    if (!Breaking.contains(Input))
      Kept.set(Input, Size);
  return Kept;
}

std::optional<BlockRun> SampleRuns::runWith(const sym::Witness &Values) const {
  BlockRun Run;
  for (unsigned Axis : Axes) {
    std::optional<Integer> Size = Values.valueOf(L.Block[Axis]->Value);
    if (!Size || *Size < 1 || *Size > mostPermissiveTarget().MaxBlock[Axis])
      return std::nullopt;
    Run.Block.Size[Axis] = *Size;
  }
  if (Run.Block.threads() > mostPermissiveTarget().MaxThreadsPerBlock)
    return std::nullopt;
  Run.Values = Values;
  Run.DynamicSharedBytes = Values.valueOf(L.SharedBytes->Value);
  ArrayRef<const Target *> Targets =
      L.CompiledFor.empty() ? View.File.targets() : L.CompiledFor;
  Run.WarpsRunInLockstep =
      !Targets.empty() &&
      llvm::all_of(Targets, std::mem_fn(&Target::runsWarpsInLockstep));
  return Run;
}

std::optional<BlockRun> SampleRuns::general() const {
  sym::Witness Values;
  for (unsigned Axis : Axes)
    if (L.Grid[Axis]->Value->is(1))
      Values.set(View.File.device().blockIndex(Axis), 0);
  std::optional<BlockRun> Run = runWith(Values);
  if (Run) {
    Run->IsForProof = true;
    // Embedded PTX may be compiled for any later GPU.
    Run->WarpsRunInLockstep = false;
  }
  return Run;
}

SmallVector<BlockRun, 2> SampleRuns::blocksFor(Choice Wanted) const {
  sym::Witness Values = withinConditions(preferredInputs(Wanted));
  Scenario Reached(View.File, L);
  Reached.running().withInputsOf(Values);
  for (Term Symbol : llvm::concat<const Term>(Sizes, Modes))
    Reached.show(Symbol);
  ScenarioResult Found = Reached.solve();
  if (!Found.isExpected())
    return {};
  for (auto [Symbol, Chosen] : Found.Example)
    if (!Symbol->isSymbol(SymbolKind::Index) && !Values.valueOf(Symbol))
      Values.set(Symbol, Chosen);

  std::optional<BlockRun> First = runWith(Values);
  if (!First)
    return {};
  First->Constrained = Tested;
  BlockRun Last = *First;
  bool HasOthers = false;
  for (unsigned Axis : Axes) {
    Term Index = View.File.device().blockIndex(Axis);
    Integer Blocks = Values.valueOf(L.Grid[Axis]->Value).value_or(1);
    First->Values.set(Index, 0);
    Last.Values.set(Index, Blocks - 1);
    HasOthers |= Blocks > 1;
  }
  if (!HasOthers || !ReadsBlockIndex)
    return {*First};
  return {*First, Last};
}

} // namespace clang::cuda_launch
