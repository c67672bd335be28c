//===- BlockSizeCheck.cpp - A block that the launch rejects ---------------===//

#include "Checks/Framework/WitnessedFinding.h"
#include "Checks/Framework/Wording.h"
#include "Checks/Registry.h"
#include "Faults/BadBlock.h"
#include "Fixes/BlockFix.h"

namespace clang::cuda_launch {

static std::string tooMany(const Launch &L, const Excess &Over,
                           StringRef Limit) {
  std::string Shape = shapeIn(Over.Example, L.Block);
  return "block of " + quantity(Over.Amount, "thread") +
         (StringRef(Shape).contains(" x ") ? " (" + Shape + ")" : "") +
         " exceeds " + Limit.str() + " of " + sym::toString(Over.Limit);
}

namespace {

class BlockSizeCheck : public LaunchCheck {
public:
  using LaunchCheck::LaunchCheck;

private:
  SmallVector<StringRef> causes() const override {
    return {"comma-operator", "swapped-dimensions"};
  }

  bool judgesKernel() const override { return false; }

  CheckResult judge(const LaunchFacts &Facts) override {
    FaultSearch<BadBlock> Search = findBadBlock(Facts, targets());
    if (!Search.Fault)
      return safeOrUnknown(Search.Worst, "the block is within the limits",
                           "the block or the kernel's bound is not known");
    return std::visit(
        [&](const auto &Fault) { return describe(Facts.L, Fault); },
        *Search.Fault);
  }

  std::optional<Finding> describeCeiling(const Ceiling &Found) override {
    const Launch &L = *Found.L;
    if (Found.What == Strain::BlockAxis)
      return describe(L, OverlongAxis{Found.Over, Found.Axis});
    if (Found.What == Strain::BlockThreads)
      return describe(L, TooManyThreads{Found.Over});
    if (Found.What == Strain::LaunchBound)
      return describe(L, OverLaunchBound{Found.Over, launchBoundPlace(L)});
    return std::nullopt;
  }

  static Finding describe(const Launch &L, const UndeclaredBlock &Other) {
    return WitnessedFinding(
               L, Other.Example,
               "block of " + shapeIn(Other.Example, *L.PassedBlock) +
                   " threads is neither 1 nor the __block_size__ of " +
                   shapeIn(Other.Example, L.Block) + " of " + kernelName(L))
        .noteOrigins(*L.PassedBlock)
        .noteCaller();
  }

  static Finding describe(const Launch &L, const EmptyAxis &Empty) {
    return describeEmpty(L, Empty, "block", L.Block);
  }

  Finding describe(const Launch &L, const TooManyThreads &Over) {
    return describeExcess(L, Over,
                          tooMany(L, Over, "the limit") + " " + on(*Over.On));
  }

  Finding describe(const Launch &L, const CountAsBlock &Over) {
    WitnessedFinding Found(L, Over.Example,
                           tooMany(L, Over, "the limit") + " " + on(*Over.On));
    Found.ContradictsItself = true;
    return Found.noteInputs(volumeOf(file().terms(), L.Block))
        .noteCaller()
        .note(L.Place,
              "block." + axisName(Over.Axis) +
                  " is the number of items that the grid is rounded up from");
  }

  Finding describe(const Launch &L, const OverlongAxis &Over) {
    return describeExcess(L, Over, axisTooLong("block", Over));
  }

  Finding describe(const Launch &L, const OverLaunchBound &Over) {
    Finding Found = describeExcess(L, Over,
                                   tooMany(L, Over, "the __launch_bounds__") +
                                       " of " + kernelName(L));
    Found.Origin.second = Over.Declared;
    return Found.note(Over.Declared, "the bound is declared here");
  }

  Finding describeExcess(const Launch &L, const Excess &Over,
                         const Twine &Message) {
    WitnessedFinding Found(L, Over.Example, Message);
    Found.DependsOnCallers |= Over.DependsOnTarget;
    Found.IsPastCeiling = true;
    Found.noteInputs(volumeOf(file().terms(), L.Block))
        .noteOrigins(L.Block)
        .noteCaller();
    if (usesMultiprocessorLimit(file(), L))
      Found.note(L.Place,
                 "'maxThreadsPerMultiProcessor' is for all the blocks on a "
                 "multiprocessor; the limit of one is 'maxThreadsPerBlock'");
    Found.Origin = sharedOrigin(file().program(), L.Block);
    BlockLimits Limits = blockLimitsOf(file(), L, targets());
    Found.Propose = [&L, Limits](FixProof Proof) {
      return shrinkBlock(L, Limits, std::move(Proof));
    };
    return Found;
  }
};

} // namespace

DEFINE_CHECK(BlockSize)

} // namespace clang::cuda_launch
