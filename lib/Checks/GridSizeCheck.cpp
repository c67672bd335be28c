//===- GridSizeCheck.cpp - A grid that is rejected or cut short -----------===//

#include "Checks/Framework/LaunchCheck.h"
#include "Checks/Framework/Wording.h"
#include "Query/IndexShape.h"

namespace clang::cuda_launch {

static Finding describeTruncation(const Launch &L, unsigned Axis,
                                  const Truncation &Cut) {
  const sym::Witness &Example = Cut.Example;
  NumberRef Step = Cut.Step;
  WitnessedFinding Found(L, Example,
                         "a size of " + valueIn(Example, Step->Exact) +
                             " is cut to " + valueIn(Example, Step->Value) +
                             " on its way into grid." + axisName(Axis));
  if (Step->Source && Step->Source->getBeginLoc().isValid())
    Found.note(Step->Source->getBeginLoc(),
               "here it has to fit " + Twine(Step->Type.Width) + " bits");
  return Found.noteInputs(Step->Exact).noteOrigins(Step).noteCaller();
}

namespace {

class GridSizeCheck : public LaunchCheck {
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
    // A grid that is only handed through is its callers' to get right.
    auto IsFault = [&](const ScenarioResult &Found, bool MayBeUnexpected,
                       NumberRef Size) {
      Worst = std::max(Worst, Found.Occurs);
      return Found.isExpected() || (MayBeUnexpected && shouldReport(Found) &&
                                    (Size->Kind != Number::Step::Leaf));
    };

    for (unsigned Axis : Axes) {
      NumberRef Size = L.Grid[Axis];
      if (Truncation Cut = findTruncation(file(), L, Size);
          IsFault(Cut, /*MayBeUnexpected=*/false, Size))
        return describeTruncation(L, Axis, Cut);
      Excess Over =
          findExcess(file(), L, signedValueOf(Size), targets(),
                     [&](const Target &T) { return T.MaxGrid[Axis]; });
      // No ordinary input fills two billion blocks.
      if (IsFault(Over, Over.Limit < INT32_MAX, Size)) {
        WitnessedFinding Found(L, Over.Example,
                               axisTooLong("grid", Axis, Over));
        Found.DependsOnCallers |= Over.DependsOnTarget;
        Found.Cause = sharedOrigin(file().ast(), Size);
        return Found.noteInputs(Size->Value).noteOrigins(Size).noteCaller();
      }
    }
    for (unsigned Axis : Axes) {
      ScenarioResult Empty = findTooFewItems(Facts, Axis);
      if (!Empty.isExpected())
        Empty = findEmptiness(file(), L, L.Grid[Axis]);
      if (IsFault(Empty, /*MayBeUnexpected=*/true, L.Grid[Axis]))
        return describeEmpty(L, Empty, "grid", Axis, L.Grid[Axis]);
    }
    return silence(Worst, "the grid is within the limits",
                   "the grid is not known");
  }
};

} // namespace

DEFINE_CHECK(GridSize)

} // namespace clang::cuda_launch
