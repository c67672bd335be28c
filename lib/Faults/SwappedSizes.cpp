//===- SwappedSizes.cpp - Sizes the wrong way round -----------------------===//

#include "Faults/SwappedSizes.h"
#include "Faults/BadBlock.h"
#include "Faults/Overrun.h"
#include "Query/IndexShape.h"

namespace clang::cuda_launch {

ScenarioResult findWrongData(const KernelView &View,
                             const CoverageReport &Coverage,
                             const BoundsReport &Bounds) {
  if (const MissedItem *Missed = Coverage.expectedMiss())
    return *Missed;
  for (const Access *A : View.accesses())
    if (isAllocationInSight(View, *A))
      if (ScenarioResult Overrun = findOverrun(View, *A); Overrun.happens())
        return Overrun;
  if (!Bounds.Faults.empty())
    return {Occurrence::Expected, Bounds.Faults.front().Example};
  return {};
}

bool coversData(const KernelView &View) {
  return !checkCoverage(View).expectedMiss();
}

std::optional<Extent> itemsAlong(const KernelView &View, unsigned Axis) {
  if (View.Extents[Axis] || View.L.Grid[Axis]->Value->is(1))
    return View.Extents[Axis];
  Extent OneEach;
  OneEach.Items = View.L.Grid[Axis];
  OneEach.PerBlock = View.File.numbers().constant(1);
  return OneEach;
}

/// A run in which the launch is rejected, or the kernel goes wrong.
static ScenarioResult findHarm(const LaunchFacts &Facts) {
  if (ScenarioResult Rejected = findRejection(Facts.File, Facts.L);
      Rejected.happens())
    return Rejected;
  return findWrongData(Facts, Facts.coverage(), Facts.bounds());
}

static Launch withGridAndBlockSwapped(Launch L) {
  std::swap(L.Grid, L.Block);
  return L;
}

/// Whether the grid's size has the marks of a block's: at most 1024, in whole
/// warps. \p BlockExtent is the division that the block's x comes from, if any.
static bool
gridSuitsBlock(const KernelView &View,
               const std::optional<Extent> &BlockExtent = std::nullopt) {
  const Launch &L = View.L;
  Term Blocks = volumeOf(View.File.terms(), L.Grid);
  Integer Most = Blocks->range().Max;
  if (Most > 0 && Most % WarpSize == 0 &&
      Most <= mostPermissiveTarget().MaxThreadsPerBlock &&
      !sym::mentions(Blocks, View.File.device().multiprocessors()))
    return true;
  if (Blocks->isConstant() || !BlockExtent || !BlockExtent->RoundsUp)
    return false;
  // In <<<t, (32 * n + t - 1) / t>>> the dividend is a warp for each item. It
  // counts threads, so t is the size of a block.
  if (View.expand(BlockExtent->Items)
          .dividedBy(sym::Polynomial::constant(WarpSize)))
    return true;
  // Or another launch has t as its block.
  return llvm::any_of(L.Host->all<const Launch *>(), [&](const Launch *Other) {
    return Other->Block[0]->Value == Blocks;
  });
}

/// As in <<<256, (n + 255) / 256>>>.
static bool isBlockDividedByGrid(const KernelView &View) {
  const Launch &L = View.L;
  GridExtents OfBlock = extentsOf(View.File.symbols(), L.Block);
  auto IsDivided = [&](unsigned Axis) {
    const std::optional<Extent> &Of = OfBlock[Axis];
    if (!Of || View.Extents[Axis] ||
        (Of->Cap && Of->Cap->Value->range().Min <=
                        mostPermissiveTarget().MaxThreadsPerBlock))
      return false;
    // Each thread may have several items.
    std::optional<sym::Polynomial> PerThread =
        View.expand(Of->PerBlock).dividedBy(View.expand(L.Grid[Axis]));
    return PerThread &&
           (Of->RoundsUp ? PerThread->value() > 0 : PerThread->value() == 1);
  };
  return llvm::all_of(Axes,
                      [&](unsigned Axis) {
                        return L.Grid[Axis]->Value->is(1) || IsDivided(Axis);
                      }) &&
         gridSuitsBlock(View, OfBlock[0]);
}

/// Whether the block has an axis of some size which the kernel looks for in the
/// grid alone, as in <<<128, dim3(w, h)>>> for a kernel that reads blockIdx.y.
static bool hasAxisInWrongPlace(const KernelView &View) {
  return llvm::any_of(Axes, [&](unsigned Axis) {
    return Axis > 0 && View.Kernel.isComplete() &&
           View.L.Grid[Axis]->Value->is(1) &&
           View.L.Block[Axis]->Value->has(sym::SymbolKind::Input) &&
           View.Kernel.reads(Builtin::BlockIdx, Axis) &&
           !View.Kernel.reads(Builtin::ThreadIdx, Axis);
  });
}

/// Whether the block has a thread for each of the items that the kernel counts
/// by its block index, while its loops would suit a block of any size: as in
/// <<<256, rows>>> for a kernel that tests "blockIdx.x < rows".
static bool isBlockCountOfBlocks(const KernelView &View) {
  const Launch &L = View.L;
  if (!L.Block[0]->Value->has(sym::SymbolKind::Input) ||
      !L.Grid[0]->Value->isConstant() || !gridSuitsBlock(View) ||
      !hasLoopStepping(View.Kernel, Builtin::BlockDim) ||
      View.Kernel.reads(Builtin::GridDim, 0))
    return false;
  auto IsBounded = [&](Term Index) {
    return llvm::any_of(
        View.Kernel.all<Comparison>(), [&](const Comparison &C) {
          auto Bounds = [&](NumberRef Position, NumberRef Limit) {
            return sym::mentions(Position->Value, Index) &&
                   View.expand(Limit) == View.expand(L.Block[0]);
          };
          return Bounds(C.Left, C.Right) || Bounds(C.Right, C.Left);
        });
  };
  auto IsBlockDim = [](NumberRef N) {
    return isBuiltin(N->origin(), Builtin::BlockDim);
  };
  return IsBounded(View.File.device().blockIndex(0)) &&
         !IsBounded(View.File.device().threadIndex(0)) &&
         llvm::none_of(View.Kernel.all<Comparison>(), [&](const Comparison &C) {
           return IsBlockDim(C.Left) || IsBlockDim(C.Right);
         });
}

/// A run in which threads overrun shared memory that is sized from the grid,
/// and that would hold them the other way round: <<<t, n, t * sizeof(float)>>>.
static ScenarioResult findSharedMisfit(const KernelView &View) {
  const Launch &L = View.L;
  sym::TermContext &Terms = View.File.terms();
  Term Size = L.SharedBytes->Value;
  sym::TermSet Inputs = sym::symbolsOf(Size);
  auto IsInGridAlone = [&](Term Input) {
    return sym::mentions(L.Grid[0]->Value, Input) &&
           !sym::mentions(volumeOf(Terms, L.Block), Input);
  };
  auto IsOwnSlot = [&](const Access *A) {
    return A->Address.Target->Kind == Storage::DynamicShared && A->writes() &&
           sym::mentions(A->Address.Offset->Value,
                         View.File.device().threadIndex(0));
  };
  if (Inputs.empty() || !llvm::all_of(Inputs, IsInGridAlone) ||
      llvm::none_of(View.accesses(), IsOwnSlot))
    return {};

  Launch Swapped = withGridAndBlockSwapped(L);
  KernelView After(View.File, Swapped);
  if (llvm::any_of(After.accesses(), [&](const Access *A) {
        return IsOwnSlot(A) && findOverrun(After, *A).happens();
      }))
    return {};
  const Access &A = **llvm::find_if(View.accesses(), IsOwnSlot);
  return Scenario(View.File, L)
      .runningWithAnyBlock()
      .where(A.Reached)
      .where(Terms.atMost(Size, A.Address.Offset->Value))
      .solve();
}

/// Whether the grid's x and y are each divided by the other's side of the
/// block.
static bool isBlockTransposed(const KernelView &View) {
  const auto &[X, Y, Z] = View.Extents;
  const Dimensions &Block = View.L.Block;
  return X && Y && View.expand(Block[0]) != View.expand(Block[1]) &&
         View.expand(X->PerBlock) == View.expand(Block[1]) &&
         View.expand(Y->PerBlock) == View.expand(Block[0]);
}

static std::optional<SwappedSizes>
findSwappedGridAndBlock(const LaunchFacts &Facts) {
  if (isBlockDividedByGrid(Facts))
    return SwappedSizes(SwappedSizes::BlockDividedByGrid, findHarm(Facts));
  if (hasAxisInWrongPlace(Facts))
    return SwappedSizes(SwappedSizes::AxisInWrongPlace, findHarm(Facts));
  if (isBlockCountOfBlocks(Facts))
    return SwappedSizes(SwappedSizes::BlockCountsBlocks,
                        findRejection(Facts.File, Facts.L));
  if (ScenarioResult Misfit = findSharedMisfit(Facts); Misfit.happens())
    return SwappedSizes(SwappedSizes::SharedMemorySizedByGrid, Misfit);
  return std::nullopt;
}

/// The harm is an item that is missed now, and would not be after the swap.
static std::optional<SwappedSizes>
findSwappedBlockAxes(const LaunchFacts &Facts) {
  if (!isBlockTransposed(Facts))
    return std::nullopt;
  Launch Swapped = Facts.L;
  std::swap(Swapped.Block[0], Swapped.Block[1]);
  const MissedItem *Missed = Facts.coverage().expectedMiss();
  if (Missed && coversData(KernelView(Facts.File, Swapped)))
    return SwappedSizes(SwappedSizes::BlockAxes, *Missed);
  return SwappedSizes(SwappedSizes::BlockAxes, ScenarioResult());
}

/// The grid is computed for w x h items, and the kernel works on h x w.
static std::optional<SwappedSizes>
findSwappedGridAxes(const LaunchFacts &Facts) {
  std::optional<Extent> X = itemsAlong(Facts, 0);
  std::optional<Extent> Y = itemsAlong(Facts, 1);
  if (!X || !Y)
    return std::nullopt;
  sym::Polynomial AlongX = Facts.expand(X->Items);
  sym::Polynomial AlongY = Facts.expand(Y->Items);
  // One axis is enough where the kernel shows nothing of the other.
  std::optional<sym::Polynomial> InX = kernelExtent(Facts, 0);
  std::optional<sym::Polynomial> InY = kernelExtent(Facts, 1);
  if (AlongX == AlongY || (!InX && !InY) || InX.value_or(AlongY) != AlongY ||
      InY.value_or(AlongX) != AlongX)
    return std::nullopt;
  SwappedSizes Swap(SwappedSizes::GridAxes,
                    findWrongData(Facts, Facts.coverage(), Facts.bounds()));
  Swap.Items = {X->Items->Value, Y->Items->Value};
  return Swap;
}

std::optional<SwappedSizes> findSwappedSizes(const LaunchFacts &Facts) {
  for (auto Find :
       {findSwappedGridAndBlock, findSwappedBlockAxes, findSwappedGridAxes})
    if (std::optional<SwappedSizes> Swap = Find(Facts))
      return Swap;
  return std::nullopt;
}

} // namespace clang::cuda_launch
