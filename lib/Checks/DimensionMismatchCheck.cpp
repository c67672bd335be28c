//===- DimensionMismatchCheck.cpp - Launch and kernel use other axes ------===//

#include "Checks/Framework/WitnessedFinding.h"
#include "Checks/Framework/Wording.h"
#include "Checks/Registry.h"
#include "Faults/AxisMismatch.h"
#include "Fixes/AxisFix.h"

namespace clang::cuda_launch {

static Finding describe(const KernelView &View, const MixedAxes &Mixed) {
  const sym::Witness &Example = Mixed.Example;
  StringRef Own = axisName(Mixed.Axis);
  WitnessedFinding Found(View.L, Example, atOperator(Mixed.Product->Source),
                         "blockIdx." + Own + " is scaled by blockDim." +
                             axisName(Mixed.WrongSize->Axis) + ", which is " +
                             valueIn(Example, Mixed.WrongSize->Value) +
                             ", but a block has " +
                             valueIn(Example, View.L.Block[Mixed.Axis]->Value) +
                             " threads along " + Own);
  Found.ContradictsItself = View.isShapedByLauncher();
  Found.Propose = [&View, Mixed](FixProof Proof) {
    return useOwnAxis(View, Mixed, std::move(Proof));
  };
  return Found.noteLaunch().noteCaller();
}

static Finding describe(const KernelView &View, const IgnoredAxis &Ignored) {
  bool IsInGrid = Ignored.Index == Builtin::BlockIdx;
  StringRef Size = IsInGrid ? "grid." : "block.";
  StringRef Index = IsInGrid ? "blockIdx." : "threadIdx.";
  StringRef Axis = axisName(Ignored.Axis);
  WitnessedFinding Found(
      View.L, Ignored.Example,
      Size + Axis + " is " + valueIn(Ignored.Example, Ignored.Size->Value) +
          ", but " + kernelName(View.L) + " never reads " + Index + Axis +
          ", so its threads repeat each other's work");
  Found.ContradictsItself = Ignored.IsContradiction;
  Found.noteLaunch().note(Ignored.Repeated->inKernel(),
                          "they all write the same element here");
  return Found.noteCaller();
}

static Finding describe(const KernelView &View, const MissingAxis &Missing) {
  WitnessedFinding Found(
      View.L, Missing.Example,
      kernelName(View.L) + " has " + valueIn(Missing.Example, Missing.Items) +
          " items along " + axisName(Missing.Axis) + ", but the " +
          (Missing.IsInGrid ? "block" : "launch") + " has no such axis");
  Found.noteLaunch("", Missing.Items)
      .note(Missing.Where->inKernel(), "only the first is reached here");
  return Found.noteCaller();
}

namespace {

class DimensionMismatchCheck : public LaunchCheck {
public:
  using LaunchCheck::LaunchCheck;

private:
  SmallVector<StringRef> causes() const override {
    return {"comma-operator", "swapped-dimensions"};
  }

  CheckResult judge(const LaunchFacts &Facts) override {
    if (std::optional<AxisMismatch> Mismatch = findAxisMismatch(Facts))
      return std::visit(
          [&](const auto &Fault) { return describe(Facts, Fault); }, *Mismatch);
    if (!Facts.Kernel.isComplete())
      return CheckResult::unknown(Facts.Kernel.WhyIncomplete);
    if (Facts.Kernel.HidesIndices)
      return CheckResult::unknown("code out of sight may read other axes");
    if (!axesAgree(Facts))
      return CheckResult::unknown(
          "the axes differ, but no work is shown to be repeated or missed");
    return CheckResult::safe(
        "the kernel reads just the axes that are launched");
  }
};

} // namespace

DEFINE_CHECK(DimensionMismatch)

} // namespace clang::cuda_launch
