//===- SwappedDimensionsCheck.cpp - Sizes the wrong way round -------------===//

#include "Checks/Framework/WitnessedFinding.h"
#include "Checks/Framework/Wording.h"
#include "Checks/Registry.h"
#include "Faults/BadBlock.h"
#include "Faults/SwappedSizes.h"
#include "Fixes/SwapFix.h"

namespace clang::cuda_launch {

/// \p Sign reads well ahead of the grid's size.
static Finding describeGridAndBlock(const Launch &L, const SwappedSizes &Swap,
                                    StringRef Sign) {
  WitnessedFinding Found(L, Swap.Example,
                         "the grid and the block are swapped: " + Sign + " " +
                             shapeIn(Swap.Example, L.Grid));
  Found.Propose = [&L](FixProof Proof) {
    return swapGridAndBlock(L, std::move(Proof));
  };
  return Found.noteLaunch().noteOrigins(L.Block).noteCaller();
}

static Finding describeBlockAxes(const KernelView &View,
                                 const SwappedSizes &Swap) {
  const Dimensions &Block = View.L.Block;
  WitnessedFinding Found(
      View.L, Swap.Example,
      "the block's x and y are swapped: it is " + shapeIn(Swap.Example, Block) +
          ", and the grid is computed for " +
          shapeIn(Swap.Example, {Block[1], Block[0], Block[2]}));
  Found.ContradictsItself = View.isShapedByLauncher();
  Found.Propose = [&View](FixProof Proof) {
    return swapBlockAxes(View, std::move(Proof));
  };
  return Found.noteLaunch().noteOrigins(Block).noteCaller();
}

static Finding describeGridAxes(const KernelView &View,
                                const SwappedSizes &Swap) {
  std::string X = valueIn(Swap.Example, Swap.Items[0]);
  std::string Y = valueIn(Swap.Example, Swap.Items[1]);
  WitnessedFinding Found(
      View.L, Swap.Example,
      "the grid's x and y are swapped: it is computed for " + X + " x " + Y +
          " items, and the kernel works on " + Y + " x " + X);
  Found.ContradictsItself = View.isShapedByLauncher();
  Found.Propose = [&View](FixProof Proof) {
    return swapGridAxes(View, std::move(Proof));
  };
  return Found.noteLaunch().noteCaller();
}

static Finding describe(const KernelView &View, const SwappedSizes &Swap) {
  switch (Swap.Sign) {
  case SwappedSizes::BlockDividedByGrid:
    return describeGridAndBlock(
        View.L, Swap, "the block is the number of items divided by the grid's");
  case SwappedSizes::AxisInWrongPlace:
    return describeGridAndBlock(
        View.L, Swap,
        "the kernel looks for the block's axes in the grid, which is just");
  case SwappedSizes::BlockCountsBlocks:
    return describeGridAndBlock(
        View.L, Swap,
        "the kernel counts blocks up to the block's size, and the grid is");
  case SwappedSizes::SharedMemorySizedByGrid:
    return describeGridAndBlock(
        View.L, Swap,
        "threads overrun shared memory that is sized for the grid's");
  case SwappedSizes::BlockAxes:
    return describeBlockAxes(View, Swap);
  case SwappedSizes::GridAxes:
    return describeGridAxes(View, Swap);
  }
  llvm_unreachable("every sign has a message");
}

/// Without a sign of a swap, the sizes are safe only if they do no harm.
static CheckResult judgeUnswapped(const LaunchFacts &Facts) {
  if (Facts.coverage().Missed || !Facts.bounds().Faults.empty())
    return CheckResult::unknown("the threads do not match the data");
  for (const std::optional<Doubt> &Why :
       {Facts.bounds().Unproved, Facts.coverage().Unproved})
    if (Why)
      return CheckResult::unknown(describeDoubt(Facts.File.ast(), Why));
  if (!findRejection(Facts.File, Facts.L).isImpossible())
    return CheckResult::unknown("the block may be rejected");
  return CheckResult::safe("these sizes reach just the data");
}

namespace {

class SwappedDimensionsCheck : public LaunchCheck {
public:
  using LaunchCheck::LaunchCheck;

private:
  SmallVector<StringRef> causes() const override { return {"comma-operator"}; }

  CheckResult judge(const LaunchFacts &Facts) override {
    std::optional<SwappedSizes> Swap = findSwappedSizes(Facts);
    if (!Swap)
      return judgeUnswapped(Facts);
    if (Swap->happens())
      return describe(Facts, *Swap);
    StringRef Sizes = Swap->swapsAxes() ? "x and y" : "the grid and the block";
    return CheckResult::unknown(Sizes +
                                " may be swapped, but no harm was found");
  }
};

} // namespace

DEFINE_CHECK(SwappedDimensions)

} // namespace clang::cuda_launch
