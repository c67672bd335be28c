//===- StrayAccess.cpp - The access beyond the data to warn about ---------===//

#include "Faults/StrayAccess.h"
#include "Faults/SourcePlaces.h"
#include "Query/IndexShape.h"
#include "Query/LeastGrid.h"

namespace clang::cuda_launch {

/// Whether the kernel is told the number of items, and does nothing with it.
static bool ignoresCount(const Launch &L, NumberRef Items) {
  return llvm::any_of(
      llvm::zip(L.Kernel->getDefinition()->parameters(), L.Arguments),
      [&](const auto &Given) {
        auto &[Parameter, Argument] = Given;
        return !Parameter->isReferenced() && Argument.number() &&
               derivesFrom(Items, Argument.number()->origin());
      });
}

/// Whether each block works on a fixed record or tile, and the kernel has no
/// thought of a count. Its callers are then most likely bound to pass whole
/// ones.
static bool mayCountOnWholeTiles(const KernelView &View,
                                 const BoundsFault &Fault) {
  const AxisGuard *G = Fault.culprit();
  return Fault.What == BoundsFault::PastItems &&
         G->State == AxisGuard::Missing &&
         View.expand(View.Extents[G->Axis]->PerBlock) !=
             View.expand(View.L.Block[G->Axis]) &&
         Scenario(View.File, View.L)
             .evidenceForRemainder(G->Items->Value)
             ->is(0) &&
         !ignoresCount(View.L, G->Items) &&
         llvm::none_of(View.Kernel.all<Comparison>(), [&](const Comparison &C) {
           return sym::mentions(C.Result,
                                View.File.device().blockIndex(G->Axis));
         });
}

/// Whether the kernel leaves the surplus threads in, although it is told the
/// number of items. A lambda that it runs is then not to blame.
static bool isKernelsFault(const KernelView &View, const AxisGuard *Culprit) {
  return Culprit && Culprit->State != AxisGuard::Present &&
         llvm::any_of(View.L.Arguments, [&](const Value &Argument) {
           return Argument.number() &&
                  View.expand(Argument.number()) == View.expand(Culprit->Items);
         });
}

BoundsReport checkUnderLeastGrid(const KernelView &View, const Launch &Real) {
  BoundsReport Report = checkBounds(View);
  llvm::erase_if(Report.Faults, [&](const BoundsFault &F) {
    const AxisGuard *G = F.culprit();
    return !G || View.L.Grid[G->Axis] == Real.Grid[G->Axis] ||
           !View.Kernel.reads(Builtin::BlockDim, G->Axis);
  });
  return Report;
}

static StrayAccess mostTellingOf(const KernelView &View,
                                 ArrayRef<BoundsFault> Faults) {
  // One that surplus threads make tells most about the cause.
  const auto *Telling =
      llvm::find_if(Faults, std::mem_fn(&BoundsFault::culprit));
  StrayAccess Stray(Telling == Faults.end() ? Faults.front() : *Telling);
  const AxisGuard *Culprit = Stray.culprit();
  if (!(Culprit && Culprit->hasWrongTest()) && !isKernelsFault(View, Culprit))
    Stray.InFunctor = placeInFunctor(View.L, *Stray.Where);
  if (Stray.leavesAllocation())
    return Stray;
  Stray.Index = variableFor(View, Culprit->Position);
  Stray.Position = Culprit->Position.Index.toTerm(View.File.terms());
  if (const std::optional<Extent> &Of = View.Extents[Culprit->Axis])
    Stray.Quotient = Of->Quotient;
  return Stray;
}

/// The function that computes the grid may count on a whole number of blocks,
/// so the kernel itself must show that a guard is meant.
static std::optional<StrayAccess> findUnderLeastGrid(FileAnalysis &File,
                                                     const Launch &L) {
  std::optional<Launch> Least = withLeastGrid(File.symbols(), L);
  if (!Least)
    return std::nullopt;
  KernelView View(File, *Least);
  BoundsReport Report = checkUnderLeastGrid(View, L);
  if (Report.Faults.empty())
    return std::nullopt;
  const AxisGuard &G = *Report.Faults.front().culprit();
  if (G.State != AxisGuard::OffByOne &&
      !(G.State == AxisGuard::Missing && ignoresCount(L, G.Items)))
    return std::nullopt;
  StrayAccess Stray = mostTellingOf(View, Report.Faults);
  Stray.LeastLaunch = Least;
  return Stray;
}

FaultSearch<StrayAccess> findStrayAccess(const LaunchFacts &Facts,
                                         Occurrence Threshold) {
  const BoundsReport &Report = Facts.bounds();
  if (!Report.Faults.empty()) {
    auto IsExcused = [&](const BoundsFault &F) {
      return mayCountOnWholeTiles(Facts, F);
    };
    if (Threshold > Occurrence::Unexpected &&
        llvm::all_of(Report.Faults, IsExcused))
      return Occurrence::Unexpected;
    return mostTellingOf(Facts, Report.Faults);
  }
  if (std::optional<StrayAccess> Stray =
          findUnderLeastGrid(Facts.File, Facts.L))
    return *Stray;
  return Report.Unproved ? Occurrence::Unknown : Occurrence::Impossible;
}

} // namespace clang::cuda_launch
