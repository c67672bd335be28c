//===- SwappedDimensionsCheck.cpp - Sizes the wrong way round -------------===//

#include "Checks/Framework/LaunchCheck.h"
#include "Checks/Framework/Wording.h"
#include "Faults/Bounds.h"
#include "Fixes/SwapFix.h"
#include "Query/IndexShape.h"
#include "Query/LeastGrid.h"
#include "Source/Syntax.h"

namespace clang::cuda_launch {

static constexpr Integer WarpSize = 32;

/// Whether the grid's size has the marks of a block's.
static bool gridSuitsBlock(const LaunchFacts &Facts,
                           const GridExtents &OfBlock) {
  const Launch &L = Facts.L;
  Term Blocks = volumeOf(Facts.File.terms(), L.Grid);
  Integer Most = Blocks->range().Max;
  if (Most > 0 && Most % WarpSize == 0 &&
      Most <= mostPermissiveTarget().MaxThreadsPerBlock &&
      !sym::mentions(Blocks, Facts.File.device().multiprocessors()))
    return true;
  if (Blocks->isConstant() || !OfBlock[0] || !OfBlock[0]->RoundsUp)
    return false;
  // It divides a warp for each item, or is another launch's block.
  return Facts.expand(OfBlock[0]->Items)
             .dividedBy(sym::Polynomial::constant(WarpSize)) ||
         llvm::any_of(L.Host->all<const Launch *>(), [&](const Launch *Other) {
           return Other->Block[0]->Value == Blocks;
         });
}

/// Whether the block is a number of items divided by the grid, which would do
/// as a block.
static bool isBlockDividedByGrid(const LaunchFacts &Facts) {
  const Launch &L = Facts.L;
  GridExtents OfBlock = extentsOf(Facts.File.symbols(), L.Block);
  auto IsDivided = [&](unsigned Axis) {
    const std::optional<Extent> &Of = OfBlock[Axis];
    if (!Of || Facts.Extents[Axis] ||
        (Of->Cap && Of->Cap->Value->range().Min <=
                        mostPermissiveTarget().MaxThreadsPerBlock))
      return false;
    // Each thread may have several items.
    std::optional<sym::Polynomial> PerThread =
        Facts.expand(Of->PerBlock).dividedBy(Facts.expand(L.Grid[Axis]));
    return PerThread &&
           (Of->RoundsUp ? PerThread->value() > 0 : PerThread->value() == 1);
  };
  return llvm::all_of(Axes,
                      [&](unsigned Axis) {
                        return L.Grid[Axis]->Value->is(1) || IsDivided(Axis);
                      }) &&
         gridSuitsBlock(Facts, OfBlock);
}

/// Whether the block has an axis of some size which the kernel looks for in the
/// grid alone.
static bool hasAxisInWrongPlace(const LaunchFacts &Facts) {
  return llvm::any_of(Axes, [&](unsigned Axis) {
    return Axis > 0 && Facts.Kernel.isComplete() &&
           Facts.L.Grid[Axis]->Value->is(1) &&
           Facts.L.Block[Axis]->Value->has(sym::SymbolKind::Input) &&
           Facts.Kernel.reads(Builtin::BlockIdx, Axis) &&
           !Facts.Kernel.reads(Builtin::ThreadIdx, Axis);
  });
}

/// Whether the block has a thread for each of the items that the kernel counts
/// by its block index, while its loops would suit a block of any size.
static bool isBlockCountOfBlocks(const LaunchFacts &Facts) {
  const Launch &L = Facts.L;
  if (!L.Block[0]->Value->has(sym::SymbolKind::Input) ||
      !L.Grid[0]->Value->isConstant() || !gridSuitsBlock(Facts, {}) ||
      !hasLoopStepping(Facts.Kernel, Builtin::BlockDim) ||
      Facts.Kernel.reads(Builtin::GridDim, 0))
    return false;
  auto IsBounded = [&](Term Index) {
    return llvm::any_of(
        Facts.Kernel.all<Comparison>(), [&](const Comparison &C) {
          auto Bounds = [&](NumberRef Position, NumberRef Limit) {
            return sym::mentions(Position->Value, Index) &&
                   Facts.expand(Limit) == Facts.expand(L.Block[0]);
          };
          return Bounds(C.Left, C.Right) || Bounds(C.Right, C.Left);
        });
  };
  auto IsBlockDim = [](NumberRef N) {
    return N->origin()->Kind == Number::Step::Builtin &&
           N->origin()->Which == Builtin::BlockDim;
  };
  return IsBounded(Facts.File.device().blockIndex(0)) &&
         !IsBounded(Facts.File.device().threadIndex(0)) &&
         llvm::none_of(Facts.Kernel.all<Comparison>(),
                       [&](const Comparison &C) {
                         return IsBlockDim(C.Left) || IsBlockDim(C.Right);
                       });
}

/// A run in which threads overrun shared memory that is sized from the grid,
/// and that would hold them the other way round.
static ScenarioResult findSharedMisfit(const LaunchFacts &Facts) {
  const Launch &L = Facts.L;
  sym::TermContext &Terms = Facts.File.terms();
  Term Size = L.SharedBytes->Value;
  sym::TermSet Inputs = sym::symbolsOf(Size);
  auto IsInGridAlone = [&](Term Input) {
    return sym::mentions(L.Grid[0]->Value, Input) &&
           !sym::mentions(volumeOf(Terms, L.Block), Input);
  };
  auto IsOwnSlot = [&](const Access *A) {
    return A->Address.Target->Kind == Storage::DynamicShared && A->writes() &&
           sym::mentions(A->Address.Offset->Value,
                         Facts.File.device().threadIndex(0));
  };
  if (Inputs.empty() || !llvm::all_of(Inputs, IsInGridAlone) ||
      llvm::none_of(Facts.accesses(), IsOwnSlot))
    return {};

  Launch Swapped = L;
  std::swap(Swapped.Grid, Swapped.Block);
  KernelView After(Facts.File, Swapped);
  if (llvm::any_of(After.accesses(), [&](const Access *A) {
        return IsOwnSlot(A) && findOverrun(After, *A).happens();
      }))
    return {};
  const Access &A = **llvm::find_if(Facts.accesses(), IsOwnSlot);
  return Scenario(Facts.File, L)
      .runningWithAnyBlock()
      .where(A.Reached)
      .where(Terms.atMost(Size, A.Address.Offset->Value))
      .solve();
}

/// The launch with the smallest block that it can have, if that comes from a
/// function out of sight which gives other launches their grids.
static std::optional<Launch> withGridHelperAsBlock(const LaunchFacts &Facts) {
  Launch Swapped = Facts.L;
  std::swap(Swapped.Grid, Swapped.Block);
  std::optional<Launch> Least = withLeastGrid(Facts.File.symbols(), Swapped);
  auto HelperOf = [](NumberRef Size) {
    const auto *Call = dyn_cast_or_null<CallExpr>(Size->origin()->Source);
    return Call ? Call->getDirectCallee() : nullptr;
  };
  if (!Least || !gridSuitsBlock(Facts, {}) ||
      llvm::none_of(Facts.File.launches().all(), [&](const Launch *Other) {
        return HelperOf(Other->Grid[0]) == HelperOf(Swapped.Grid[0]);
      }))
    return std::nullopt;
  std::swap(Least->Grid, Least->Block);
  return Least;
}

/// A run in which the launch is rejected, or the kernel goes wrong.
static ScenarioResult findHarm(const LaunchFacts &Facts, bool CountsRejection) {
  if (CountsRejection)
    if (ScenarioResult Rejected = findRejection(Facts.File, Facts.L);
        Rejected.happens())
      return Rejected;
  return findWrongData(Facts, Facts.coverage(), Facts.bounds());
}

/// Why the sizes may do harm, whatever they were meant to be; or empty.
static std::string doubtOnSizes(const LaunchFacts &Facts) {
  if (Facts.coverage().Missed || !Facts.bounds().Faults.empty())
    return "the threads do not match the data";
  for (const std::string &Doubt :
       {Facts.bounds().Doubt, Facts.coverage().Doubt})
    if (!Doubt.empty())
      return Doubt;
  return findRejection(Facts.File, Facts.L).isImpossible()
             ? ""
             : "the block may be rejected";
}

/// Whether the grid's x and y are each divided by the other's side of the
/// block.
static bool isBlockTransposed(const LaunchFacts &Facts) {
  const auto &[X, Y, Z] = Facts.Extents;
  const Dimensions &Block = Facts.L.Block;
  return X && Y && Facts.expand(Block[0]) != Facts.expand(Block[1]) &&
         Facts.expand(X->PerBlock) == Facts.expand(Block[1]) &&
         Facts.expand(Y->PerBlock) == Facts.expand(Block[0]);
}

namespace {

class SwappedDimensionsCheck : public LaunchCheck {
public:
  using LaunchCheck::LaunchCheck;

private:
  SmallVector<StringRef> causes() const override { return {"comma-operator"}; }

  CheckResult judge(const LaunchFacts &Facts) override {
    if (isBlockDividedByGrid(Facts))
      return judgeGridAndBlock(
          Facts.L, findHarm(Facts, /*CountsRejection=*/true),
          "the block is the number of items divided by the grid's ");
    if (std::optional<Launch> Least = withGridHelperAsBlock(Facts)) {
      LaunchFacts Smallest(file(), *Least);
      return judgeGridAndBlock(*Least,
                               findHarm(Smallest, /*CountsRejection=*/true),
                               "the block is computed as other launches' grids "
                               "are, and the grid is ");
    }
    if (hasAxisInWrongPlace(Facts))
      return judgeGridAndBlock(
          Facts.L, findHarm(Facts, /*CountsRejection=*/true),
          "the kernel looks for the block's axes in the grid, which is just ");
    if (isBlockCountOfBlocks(Facts))
      return judgeGridAndBlock(
          Facts.L, findRejection(file(), Facts.L),
          "the kernel counts blocks up to the block's size, and the grid is ");
    if (ScenarioResult Misfit = findSharedMisfit(Facts); Misfit.happens())
      return judgeGridAndBlock(
          Facts.L, Misfit,
          "threads overrun shared memory that is sized for the grid's ");

    if (isBlockTransposed(Facts))
      return judgeBlockAxes(Facts);

    std::optional<Extent> X = itemsAlong(Facts, 0);
    std::optional<Extent> Y = itemsAlong(Facts, 1);
    // One axis is enough where the kernel shows nothing of the other.
    if (X && Y && Facts.expand(X->Items) != Facts.expand(Y->Items) &&
        kernelExtent(Facts, 0) == Facts.expand(Y->Items) &&
        kernelExtent(Facts, 1).value_or(Facts.expand(X->Items)) ==
            Facts.expand(X->Items))
      return judgeAxes(Facts, *X, *Y);
    std::string Doubt = doubtOnSizes(Facts);
    return Doubt.empty() ? CheckResult::safe("these sizes reach just the data")
                         : CheckResult::unknown(Doubt);
  }

  static CheckResult judgeGridAndBlock(const Launch &L,
                                       const ScenarioResult &Harm,
                                       StringRef Sign) {
    if (!Harm.happens())
      return CheckResult::unknown(
          "the grid and the block may be swapped, but no harm was found");
    WitnessedFinding Found(L, Harm.Example,
                           "the grid and the block are swapped: " + Sign +
                               shapeIn(Harm.Example, L.Grid));

    Found.noteLaunch().noteOrigins(L.Block).noteCaller();
    Found.Propose = [L](FixProof Proof) {
      return swapGridAndBlock(L, std::move(Proof));
    };
    return Found;
  }

  CheckResult judgeBlockAxes(const LaunchFacts &Facts) const {
    const Launch &L = Facts.L;
    Launch Swapped = L;
    std::swap(Swapped.Block[0], Swapped.Block[1]);
    const std::optional<Gap> &Missed = Facts.coverage().Missed;
    if (!Missed || !Missed->isExpected() ||
        !coversData(KernelView(file(), Swapped)))
      return CheckResult::unknown(
          "x and y may be swapped, but no harm was found");
    WitnessedFinding Found(L, Missed->Example,
                           "the block's x and y are swapped: it is " +
                               shapeIn(Missed->Example, L.Block) +
                               ", and the grid is computed for " +
                               shapeIn(Missed->Example, Swapped.Block));
    Found.noteLaunch().noteOrigins(L.Block).noteCaller();

    Found.Propose = [&Facts](FixProof Proof) {
      return swapBlockAxes(Facts, std::move(Proof));
    };
    return Found;
  }

  CheckResult judgeAxes(const LaunchFacts &Facts, const Extent &X,
                        const Extent &Y) const {
    const Launch &L = Facts.L;
    ScenarioResult Harm = findHarm(Facts, /*CountsRejection=*/false);
    if (!Harm.happens())
      return CheckResult::unknown(
          "x and y may be swapped, but no harm was found");
    WitnessedFinding Found(
        L, Harm.Example,
        "the grid's x and y are swapped: it is computed for " +
            valueIn(Harm.Example, X.Items->Value) + " x " +
            valueIn(Harm.Example, Y.Items->Value) +
            " items, and the kernel works on " +
            valueIn(Harm.Example, Y.Items->Value) + " x " +
            valueIn(Harm.Example, X.Items->Value));
    Found.noteLaunch().noteCaller();

    Found.Propose = [&Facts](FixProof Proof) {
      return swapGridAxes(Facts, std::move(Proof));
    };
    return Found;
  }
};

} // namespace

DEFINE_CHECK(SwappedDimensions)

} // namespace clang::cuda_launch
