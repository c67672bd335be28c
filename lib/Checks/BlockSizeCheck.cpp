//===- BlockSizeCheck.cpp - A block that the launch rejects ---------------===//

#include "Checks/Framework/LaunchCheck.h"
#include "Checks/Framework/Wording.h"
#include "Fixes/BlockFix.h"
#include "clang/AST/Attr.h"

namespace clang::cuda_launch {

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
    const Launch &L = Facts.L;
    Occurrence Worst = Occurrence::Impossible;
    auto IsFault = [&](const ScenarioResult &Found) {
      Worst = std::max(Worst, Found.Occurs);
      return Found.isExpected();
    };

    if (ScenarioResult Other = findOtherBlock(file(), L); IsFault(Other))
      return WitnessedFinding(
                 L, Other.Example,
                 "block of " + shapeIn(Other.Example, *L.PassedBlock) +
                     " threads is neither 1 nor the __block_size__ of " +
                     shapeIn(Other.Example, L.Block) + " of " + kernelName(L))
          .noteOrigins(*L.PassedBlock)
          .noteCaller();

    for (unsigned Axis : Axes)
      if (ScenarioResult Empty = findEmptiness(file(), L, L.Block[Axis]);
          IsFault(Empty))
        return describeEmpty(L, Empty, "block", Axis, L.Block[Axis]);

    Term Threads = volumeOf(file().terms(), L.Block);
    Excess Over =
        findExcess(file(), L, Threads, targetsFor(Threads),
                   [](const Target &T) { return T.MaxThreadsPerBlock; });
    if (IsFault(Over))
      return explain(Facts, Over,
                     tooMany(L, Over, "the limit") + " " + on(*Over.On));

    for (unsigned Axis : Axes) {
      Over = findExcess(file(), L, L.Block[Axis]->Value, targets(),
                        [&](const Target &T) { return T.MaxBlock[Axis]; });
      if (IsFault(Over))
        return explain(Facts, Over, axisTooLong("block", Axis, Over));
    }

    if (std::optional<Integer> Bound = launchBound(L)) {
      Over = findExcess(file(), L, Threads, {},
                        [&](const Target &) { return *Bound; });
      if (IsFault(Over)) {
        Finding Found = explain(Facts, Over,
                                tooMany(L, Over, "the __launch_bounds__") +
                                    " of " + kernelName(L));
        Found.Cause.second = boundsOf(L)->getLocation();
        return Found.note(boundsOf(L)->getLocation(),
                          "the bound is declared here");
      }
    } else if (!L.Kernel || !L.Kernel->hasBody() || boundsOf(L)) {
      // A definition in another file may have a bound of its own.
      Worst = std::max(Worst, Occurrence::Unknown);
    }
    return silence(Worst, "the block is within the limits",
                   "the block or the kernel's bound is not known");
  }

  static const CUDALaunchBoundsAttr *boundsOf(const Launch &L) {
    return L.Kernel ? L.Kernel->getAttr<CUDALaunchBoundsAttr>() : nullptr;
  }

  std::optional<Integer> launchBound(const Launch &L) const {
    NumberRef Bound =
        L.Kernel ? file().attributesOf(L.Kernel).MaxThreads : nullptr;
    return Bound ? Bound->Value->value() : std::nullopt;
  }

  /// A multiprocessor's limit is too many for every target but a few, so with
  /// none configured, a usual one shows the fault.
  TargetList targetsFor(Term Threads) {
    Term PerMultiprocessor =
        file().device().property(DeviceProperty::ThreadsPerMultiprocessor);
    if (targets().empty() &&
        file().ideal().areEqual(Threads, PerMultiprocessor))
      return {findTarget(80)};
    return TargetList(targets());
  }

  static std::string tooMany(const Launch &L, const Excess &Over,
                             StringRef Limit) {
    std::string Shape = shapeIn(Over.Example, L.Block);
    return "block of " + count(Over.Amount, "thread") +
           (StringRef(Shape).contains(" x ") ? " (" + Shape + ")" : "") +
           " exceeds " + Limit.str() + " of " + sym::toString(Over.Limit);
  }

  Finding explain(const LaunchFacts &Facts, const Excess &Over,
                  const Twine &Message) {
    const Launch &L = Facts.L;
    Term Threads = volumeOf(file().terms(), L.Block);
    WitnessedFinding Found(L, Over.Example, Message);
    Found.DependsOnCallers |= Over.DependsOnTarget;
    Found.noteInputs(Threads).noteOrigins(L.Block).noteCaller();
    if (sym::mentions(Threads, file().device().property(
                                   DeviceProperty::ThreadsPerMultiprocessor)))
      Found.note(L.Place->getBeginLoc(),
                 "'maxThreadsPerMultiProcessor' is for all the blocks on a "
                 "multiprocessor; the limit of one is 'maxThreadsPerBlock'");

    Found.Cause = sharedOrigin(file().ast(), L.Block);
    // The oldest target has the lowest limits.
    const Target &Oldest =
        targets().empty() ? mostPermissiveTarget() : *targets().front();
    Integer MaxThreads = std::min<Integer>(Oldest.MaxThreadsPerBlock,
                                           launchBound(L).value_or(INT32_MAX));
    Found.Propose = [&L, MaxThreads, &Oldest](FixProof Proof) {
      return shrinkBlock(L, MaxThreads, Oldest.MaxBlock, std::move(Proof));
    };
    return Found;
  }
};

} // namespace

DEFINE_CHECK(BlockSize)

} // namespace clang::cuda_launch
