//===- GridSizeCheck.cpp - A grid that is rejected or cut short -----------===//

#include "Checks/Framework/WitnessedFinding.h"
#include "Checks/Framework/Wording.h"
#include "Checks/Registry.h"
#include "Faults/BadGrid.h"
#include "Faults/SourcePlaces.h"

namespace clang::cuda_launch {

static Finding describe(const KernelView &View, const TruncatedAxis &Cut) {
  const sym::Witness &Example = Cut.Example;
  NumberRef Step = Cut.Wrapped.Step;
  Term Wanted = Cut.Wrapped.Wanted;
  WitnessedFinding Found(View.L, Example,
                         "a size of " + valueIn(Example, Wanted) +
                             " is cut to " + valueIn(Example, Step->Value) +
                             " on its way into grid." + axisName(Cut.Axis));
  if (Step->Source && Step->Source->getBeginLoc().isValid())
    Found.note(Step->Source,
               "here it has to fit " + Twine(Step->Type.Width) + " bits");
  Found.IsPastCeiling = true;
  return Found.noteInputs(Wanted).noteOrigins(Step).noteCaller();
}

static Finding describe(const KernelView &View, const OverlongAxis &Over) {
  NumberRef Size = View.L.Grid[Over.Axis];
  WitnessedFinding Found(View.L, Over.Example, axisTooLong("grid", Over));
  Found.DependsOnCallers |= Over.DependsOnTarget;
  Found.IsPastCeiling = true;
  Found.Origin = sharedOrigin(View.File.program(), Size);
  if (!Found.Origin.first.isValid())
    Found.Origin = localOrigin(Size);
  return Found.noteInputs(Size->Value).noteOrigins(Size).noteCaller();
}

static Finding describe(const KernelView &View, const UncappedTwin &Over) {
  Finding Found = describe(View, static_cast<const OverlongAxis &>(Over));
  Found.ContradictsItself = true;
  const Expr *Cap = writtenSource(View.File.program(), Over.Cap);
  return Found.note(Cap ? Cap : View.L.Place,
                    "grid." + axisName(Over.Axis == 1 ? 2 : 1) +
                        " is capped at that limit");
}

static Finding describe(const KernelView &View, const EmptyAxis &Empty) {
  return describeEmpty(View.L, Empty, "grid", View.L.Grid);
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
    FaultSearch<BadGrid> Search = findBadGrid(Facts, targets(), threshold());
    if (!Search.Fault)
      return safeOrUnknown(Search.Worst, "the grid is within the limits",
                           "the grid is not known");
    return std::visit([&](const auto &Fault) { return describe(Facts, Fault); },
                      *Search.Fault);
  }

  std::optional<Finding> describeCeiling(const Ceiling &Found) override {
    if (Found.What == Strain::GridAxis)
      return describe(factsOf(*Found.L), OverlongAxis{Found.Over, Found.Axis});
    if (Found.What == Strain::GridStep)
      return describe(factsOf(*Found.L),
                      TruncatedAxis{{Found.Over, Found.Wrapped}, Found.Axis});
    return std::nullopt;
  }
};

} // namespace

DEFINE_CHECK(GridSize)

} // namespace clang::cuda_launch
