//===- SampleRuns.cpp - Numbers with which to replay a launch -------------===//

#include "Query/SampleRuns.h"
#include "Assumptions/Assumptions.h"
#include "Query/Allocations.h"
#include "Query/WarpWidth.h"

namespace clang::cuda_launch {

using sym::SymbolKind;

SampleRuns::SampleRuns(const KernelView &View, const ScriptIndex &Script)
    : View(View), L(View.L), Terms(View.File.terms()),
      Conditions(hostConditionsOf(L)) {
  findSizes(Script);
  findOddSizes();
  addLimits();
}

void SampleRuns::findSizes(const ScriptIndex &Script) {
  const DeviceSymbols &Device = View.File.device();
  SmallVector<Term> Used(geometryOf(L));
  Used.push_back(L.SharedBytes->Value);
  sym::TermSet Bound = sym::symbolsOf(Used);
  Bound.set_union(sym::symbolsOf(Conditions));
  llvm::append_range(Used, Script.terms());

  // An opaque value may follow from another in a way that keeps the parts of
  // shared memory apart.
  sym::TermSet Placing = Script.placingSymbols();
  // Nothing suggests a number for a block that is not at least capped.
  if (Term Threads = volumeOf(Terms, L.Block);
      Threads->range().Max > mostPermissiveTarget().MaxThreadsPerBlock)
    Placing.set_union(sym::symbolsOf(Threads));
  Sizes = sizeSymbolsOf(Used, SymbolKind::Opaque);
  Sizes.remove_if([&](Term Symbol) {
    return !Script.isFromHost(Symbol) || Placing.contains(Symbol) ||
           Device.isProperty(Symbol);
  });
  Sizes.set_union(sizeInputsOf(Used));
  Sizes.remove_if([&](Term Input) {
    return Input == Device.multiprocessors() || isWarpWidth(Input) ||
           View.File.symbols().is(Input, TensorPart::Trait);
  });
  for (Term Symbol : sym::symbolsOf(Used)) {
    if (!Sizes.contains(Symbol) &&
        (Bound.contains(Symbol) || isWarpWidth(Symbol)))
      Modes.insert(Symbol);
    ReadsBlockIndex |= llvm::any_of(
        Axes, [&](unsigned Axis) { return Symbol == Device.blockIndex(Axis); });
  }
}

void SampleRuns::findOddSizes() {
  auto AddSole = [&](NumberRef Amount, sym::TermSet &Into) {
    if (sym::TermSet Inputs = sizeInputsOf(Amount->Value);
        Inputs.size() == 1 && Sizes.contains(Inputs.front()))
      Into.insert(Inputs.front());
  };
  for (unsigned Axis : Axes) {
    walkSteps(L.Grid[Axis], [&](NumberRef N) {
      std::optional<Extent> Of = extentOf(View.File.symbols(), N);
      if (!Of || !Of->RoundsUp)
        return !Of;
      AddSole(Of->Items, Adapted);
      std::optional<Integer> Share =
          Terms.div(Of->PerBlock->Value, L.Block[Axis]->Value)->value();
      for (Term Size : sizeInputsOf(Of->Items->Value))
        Shares[Size] = std::max<Integer>(Share.value_or(1), 1);
      return false;
    });
  }
  for (NumberRef Threads : L.Block) {
    if (Term Input = withoutWraps(Threads->Value); Sizes.contains(Input))
      BlockInputs.insert(Input);
    else if (findStep(Threads, [&](NumberRef N) {
               std::optional<Extent> Of = extentOf(View.File.symbols(), N);
               return N->is(sym::Op::Min) || N->is(sym::Op::Select) ||
                      (Of && Of->RoundsUp);
             }))
      AddSole(Threads, Adapted);
  }
  for (const Comparison &Test : View.Kernel.all<Comparison>())
    for (auto [Index, Bound] :
         {std::pair(Test.Left, Test.Right), std::pair(Test.Right, Test.Left)})
      if (sym::mentions(Index->Value, View.File.device().threadIndex(0)) &&
          withoutWraps(Bound->Value)->op() == sym::Op::Symbol)
        AddSole(Bound, Guarded);
  Adapted.set_subtract(BlockInputs);
  Guarded.set_subtract(BlockInputs);
  Guarded.set_union(Adapted);
}

void SampleRuns::addLimits() {
  const Target &Any = mostPermissiveTarget();
  auto Limit = [&](Term Amount, Integer Most) {
    Conditions.push_back(Terms.negate(Terms.exceeds(Amount, Most)));
  };
  for (Term Size : geometryOf(L))
    Conditions.push_back(Terms.exceeds(Size, 0));
  for (unsigned Axis : Axes)
    Limit(L.Grid[Axis]->Value, Any.MaxGrid[Axis]);
  Limit(volumeOf(Terms, L.Block), Any.MaxThreadsPerBlock);
  Limit(L.SharedBytes->Value, Any.MaxSharedMemoryOptIn);
  Limit(allocatedBytes(View.File.symbols(), L), assumed::LargestMemory);
}

bool SampleRuns::offers(Odd Which) const {
  return Which == Odd::None ||
         (Which == Odd::Adapted ? !Adapted.empty()
                                : Guarded.size() > Adapted.size());
}

/// A grid that stops growing with a size leaves each block several rounds of
/// work, if the size is large enough. This makes it so.
void SampleRuns::outgrowCap(sym::Witness &Values) const {
  static constexpr Integer Huge = 1 << 24;
  Term Blocks = volumeOf(Terms, L.Grid);
  for (Term Size : sym::symbolsOf(Blocks)) {
    if (!Sizes.contains(Size) || Size->range().Max < 4 * Huge)
      continue;
    sym::Witness Grown = Values;
    auto BlocksAt = [&](Integer Amount) {
      Grown.set(Size, Amount);
      return Grown.valueOf(Blocks);
    };
    Integer Amount = *Values.valueOf(Size);
    std::optional<Integer> Cap = BlocksAt(Huge);
    if (!Cap || Cap != BlocksAt(2 * Huge) || Cap == BlocksAt(1))
      continue;
    while (Amount < Huge && BlocksAt(Amount) != Cap)
      Amount *= 2;
    return Values.set(Size, 2 * Amount);
  }
}

sym::Witness SampleRuns::preferredSizes(Choice Wanted) const {
  // Times the odd part of the block, a power of two is a multiple of that.
  Integer Factor = volumeOf(Terms, L.Block)->value().value_or(WarpSize);
  while (Factor > 0 && Factor % 2 == 0)
    Factor /= 2;
  Integer Round =
      assumed::RoundSizes[Wanted.Round] * std::max<Integer>(Factor, 1);
  bool IsFlat = L.Block[1]->Value->is(1) && L.Block[2]->Value->is(1);
  const auto &Usual = IsFlat ? assumed::UsualBlocks : assumed::UsualBlockSides;

  sym::Witness Preferred;
  for (Term Size : Sizes) {
    bool IsOdd =
        Wanted.Which != Odd::None &&
        (Wanted.Which == Odd::Adapted ? Adapted : Guarded).contains(Size);
    Integer Amount =
        BlockInputs.contains(Size)
            ? Usual[Usual.size() - 1 - Wanted.Round % Usual.size()]
        : IsOdd ? assumed::OddSize * std::max<Integer>(Shares.lookup(Size), 1)
                : Round;
    Preferred.set(Size,
                  std::clamp(Amount, Size->range().Min, Size->range().Max));
  }
  for (Term Mode : Modes) {
    if (Mode == View.File.device().multiprocessors())
      Preferred.set(Mode, assumed::Multiprocessors);
    else if (isWarpWidth(Mode))
      Preferred.set(Mode, WarpSize);
  }
  if (Wanted.Which == Odd::None)
    outgrowCap(Preferred);
  return Preferred;
}

/// For a \p Condition such as "total == rows * columns", sets the total.
void SampleRuns::equate(Term Condition, sym::Witness &Values) const {
  if (Condition->op() != sym::Op::Equal || !Values.evaluate(Condition).is(0))
    return;
  for (unsigned Side : {0, 1}) {
    Term Size = withoutWraps(Condition->operand(Side));
    Term Other = Condition->operand(1 - Side);
    if (std::optional<Integer> Amount = Values.valueOf(Other);
        Amount && Sizes.contains(Size) && !sym::mentions(Other, Size) &&
        Size->range().contains(*Amount))
      return Values.set(Size, *Amount);
  }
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
      equate(Condition, Values);
    for (Term Condition : Conditions)
      if (Values.evaluate(Condition).is(0))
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
    if (!Breaking.contains(Input) || !Sizes.contains(Input))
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

/// Has the solver choose the symbols that are left. What depends on an opaque
/// value only must not be plainly false.
bool SampleRuns::complete(sym::Witness &Values,
                          const sym::Witness &Preferred) const {
  sym::Substitution Chosen;
  for (auto [Symbol, Amount] : Values)
    Chosen[Symbol] = Terms.constant(Amount);
  sym::Query Rest;
  for (Term Condition : Conditions)
    if (Term Left = Terms.substitute(Condition, Chosen);
        !Left->has(SymbolKind::Opaque) && !Left->is(1))
      Rest.Conditions.push_back(Left);
  for (Term Symbol : llvm::concat<const Term>(Sizes, Modes)) {
    if (Chosen.contains(Symbol) || Symbol->isSymbol(SymbolKind::Opaque))
      continue;
    Rest.Shown.push_back(Symbol);
    if (Sizes.contains(Symbol))
      Rest.Conditions.push_back(Terms.exceeds(Symbol, assumed::LeastSize - 1));
  }
  sym::SolverResult Found = View.File.solver().solve(Rest);
  if (!Found.isPossible())
    return false;
  // The solver's own choice need not be round, so it gets as few as it can.
  for (Term Size : Rest.Shown) {
    if (!Sizes.contains(Size))
      continue;
    Rest.Conditions.push_back(
        Terms.equal(Size, Terms.constant(*Preferred.valueOf(Size))));
    if (sym::SolverResult Rounder = View.File.solver().solve(Rest);
        Rounder.isPossible())
      Found = std::move(Rounder);
    else
      Rest.Conditions.pop_back();
  }
  for (auto [Symbol, Amount] : Found.Example)
    Values.set(Symbol, Amount);
  return llvm::none_of(Conditions, [&](Term Condition) {
    return Values.evaluate(Condition).is(0);
  });
}

SmallVector<BlockRun, 2> SampleRuns::blocksFor(Choice Wanted) const {
  const sym::Witness Preferred = preferredSizes(Wanted);
  sym::Witness Values = withinConditions(Preferred);
  if (hasOverlongPath(L) || !complete(Values, Preferred))
    return {};
  // What the host tests out of sight may be just that a size is round.
  if (Wanted.Which != Odd::None &&
      llvm::any_of(hostConditionsOf(L), [&](Term Condition) {
        return !Values.evaluate(Condition).is(1) &&
               llvm::any_of(Guarded, [&](Term Size) {
                 return sym::mentions(Condition, Size);
               });
      }))
    return {};
  std::optional<BlockRun> First = runWith(Values);
  if (!First)
    return {};
  First->Constrained = sym::symbolsOf(hostConditionsOf(L), SymbolKind::Opaque);
  BlockRun Last = *First;
  bool HasOthers = false;
  for (unsigned Axis : Axes) {
    Term Index = View.File.device().blockIndex(Axis);
    Integer Blocks = Values.valueOf(L.Grid[Axis]->Value).value_or(1);
    // Where the grid does not follow an odd size, that ends in an early block.
    if (Wanted.Which == Odd::Guarded && Axis == 0)
      Blocks =
          std::min<Integer>(Blocks, assumed::OddSize / Last.Block.Size[0] + 1);
    First->Values.set(Index, 0);
    Last.Values.set(Index, Blocks - 1);
    HasOthers |= Blocks > 1;
  }
  if (!HasOthers || !ReadsBlockIndex)
    return {*First};
  return {*First, Last};
}

} // namespace clang::cuda_launch
