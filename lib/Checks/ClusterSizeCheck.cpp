//===- ClusterSizeCheck.cpp - A cluster that is rejected ------------------===//

#include "Checks/Framework/LaunchCheck.h"
#include "Checks/Framework/Wording.h"
#include "Faults/OptIns.h"
#include "Program/Summaries.h"

namespace clang::cuda_launch {

namespace {

/// The cluster that a kernel has to be launched with, if any.
struct Requirement {
  std::optional<Dimensions> Cluster;
  bool IsKnown = true;
};

} // namespace

/// From the kernel's declaration, or else from cudaFuncSetAttribute.
static Requirement requirementOf(FileAnalysis &File, const Launch &L,
                                 const KernelAttributes &Declared) {
  if (Declared.Cluster)
    return {Declared.Cluster};
  Dimensions Set = {};
  for (auto [Size, What] :
       llvm::zip(Set, std::array{OptIn::ClusterWidth, OptIn::ClusterHeight,
                                 OptIn::ClusterDepth})) {
    auto Settings = grantFor(File, L, What).settings(/*Default=*/0);
    if (Settings.size() != 1)
      return {std::nullopt, /*IsKnown=*/false};
    if (Settings.front().Amount > 0)
      Size = Settings.front().Call->Amount;
  }
  if (!llvm::is_contained(Set, nullptr))
    return {Set};
  return {std::nullopt, /*IsKnown=*/Set == Dimensions{}};
}

namespace {

class ClusterSizeCheck : public LaunchCheck {
public:
  using LaunchCheck::LaunchCheck;

  void checkFile() override {
    LaunchCheck::checkFile();
    if (summary())
      summarizeOptIns(file(), OptIn::NonPortableCluster, name(), *summary());
  }

private:
  SmallVector<StringRef> causes() const override {
    return {"comma-operator", "swapped-dimensions"};
  }

  bool judgesKernel() const override { return false; }

  CheckResult judge(const LaunchFacts &Facts) override {
    const Launch &L = Facts.L;
    KernelAttributes Declared =
        L.Kernel ? file().attributesOf(L.Kernel) : KernelAttributes();
    Requirement Required = requirementOf(file(), L, Declared);
    bool IsKnown = Required.IsKnown && !L.HasUnknownAttributes;
    std::optional<Dimensions> Cluster =
        L.Cluster ? L.Cluster : Required.Cluster;
    if (!Cluster && !IsKnown)
      return CheckResult::unknown("it is not known whether there is a cluster");
    if (!Cluster && Declared.NeedsCluster)
      return Finding(L.Place->getBeginLoc(),
                     kernelName(L) +
                         " must be given a cluster, and this launch "
                         "gives it none")
          .note(L.Kernel->getLocation(), "its __cluster_dims__ has no size");
    if (!Cluster)
      return CheckResult::safe("no cluster is asked for");

    Occurrence Worst = IsKnown ? Occurrence::Impossible : Occurrence::Unknown;
    if (L.Cluster && Required.Cluster)
      if (std::optional<Finding> Found =
              findDisagreement(L, *Required.Cluster, Worst))
        return *Found;
    if (std::optional<Finding> Found = findOldTarget(L, *Cluster, Worst))
      return *Found;
    if (std::optional<Finding> Found =
            findTooLarge(L, *Cluster, Declared, Worst))
      return *Found;
    return judgeDivision(Facts, *Cluster, Worst);
  }

  std::optional<Finding> findDisagreement(const Launch &L,
                                          const Dimensions &Required,
                                          Occurrence &Worst) const {
    sym::TermContext &Terms = file().terms();
    for (auto [Given, Wanted] : llvm::zip(*L.Cluster, Required)) {
      Scenario Question(file(), L);
      ScenarioResult Differs =
          Question.where(Terms.negate(Terms.equal(Given->Value, Wanted->Value)))
              .unexpectedUnless(Question.evidenceFor(Given->Value))
              .solve();
      Worst = std::max(Worst, Differs.Occurs);
      if (Differs.isExpected())
        return WitnessedFinding(L, Differs.Example,
                                "the launch's cluster is " +
                                    shapeIn(Differs.Example, *L.Cluster) +
                                    ", and " + kernelName(L) + " requires " +
                                    shapeIn(Differs.Example, Required))
            .noteOrigins(*L.Cluster)
            .noteCaller();
    }
    return std::nullopt;
  }

  std::optional<Finding>
  findOldTarget(const Launch &L, const Dimensions &Cluster, Occurrence &Worst) {
    Term Blocks = volumeOf(file().terms(), Cluster);
    if (targets().empty() && !Blocks->is(1))
      Worst = std::max(Worst, Occurrence::Unknown);
    for (const Target *T : targets()) {
      if (T->has(Feature::Clusters) || Blocks->is(1))
        continue;
      ScenarioResult Runs = runsOn(file(), L, *T);
      Worst = std::max(Worst, Runs.Occurs);
      if (Runs.happens()) {
        WitnessedFinding Found(L, Runs.Example,
                               "clusters need " +
                                   firstTargetWith(Feature::Clusters).name() +
                                   ", and this is launched " + on(*T));
        Found.DependsOnCallers = true;
        return Found.noteCaller();
      }
    }

    return std::nullopt;
  }

  std::optional<Finding> findTooLarge(const Launch &L,
                                      const Dimensions &Cluster,
                                      const KernelAttributes &Declared,
                                      Occurrence &Worst) const {
    Term Blocks = volumeOf(file().terms(), Cluster);
    auto Exceeds = [&](Integer Limit) {
      return findExcess(file(), L, Blocks, {},
                        [&](const Target &) { return Limit; });
    };
    auto Describe = [&](const Excess &Over, const Twine &Why) -> Finding {
      return WitnessedFinding(L, Over.Example,
                              "cluster of " + count(Over.Amount, "block") +
                                  " exceeds the limit of " +
                                  sym::toString(Over.Limit) + Why)
          .noteInputs(Blocks)
          .noteOrigins(Cluster)
          .noteCaller();
    };

    if (NumberRef Bound = Declared.MaxClusterBlocks) {
      Excess Over = Bound->Value->isConstant() ? Exceeds(*Bound->Value->value())
                                               : Excess();
      Worst = std::max(Worst, Over.Occurs);
      if (Over.isExpected())
        return Describe(Over, " in the __launch_bounds__ of " + kernelName(L));
    }

    auto Settings =
        grantFor(file(), L, OptIn::NonPortableCluster).settings(/*Default=*/0);
    bool IsUnknown =
        Settings.empty() || L.MayOptInToLargeCluster || L.HasUnknownAttributes;
    bool MayBeOptedIn = IsUnknown || Settings.back().Amount != 0;
    bool IsOptedIn = !IsUnknown && Settings.front().Amount != 0;
    Excess Over =
        Exceeds(MayBeOptedIn ? MaxClusterSize : MaxPortableClusterSize);
    if (Over.isExpected()) {
      Finding Found = Describe(
          Over, MayBeOptedIn
                    ? ""
                    : " for a kernel without "
                      "cudaFuncAttributeNonPortableClusterSizeAllowed");
      if (Over.Amount <= MaxClusterSize)
        Found.UnlessOptedIn = L.Kernel;
      return Found;
    }
    Worst = std::max(Worst, Over.Occurs);
    if (!IsOptedIn && !Exceeds(MaxPortableClusterSize).isImpossible())
      Worst = std::max(Worst, Occurrence::Unknown);
    return std::nullopt;
  }

  CheckResult judgeDivision(const LaunchFacts &Facts, const Dimensions &Cluster,
                            Occurrence Worst) const {
    const Launch &L = Facts.L;
    sym::TermContext &Terms = file().terms();
    for (unsigned Axis : Axes) {
      Term Grid = L.Grid[Axis]->Value;
      Term Size = Cluster[Axis]->Value;
      if (Facts.expand(Grid).dividedBy(Facts.expand(Size)))
        continue;
      // A grid that is rounded up from an input may be any number.
      Scenario Question(file(), L);
      Question.running()
          .where(Terms.isNonZero(Terms.rem(Grid, Size)))
          .unexpectedUnless(Question.evidenceFor(Size));
      if (!Facts.Extents[Axis] || !Facts.Extents[Axis]->RoundsUp)
        Question.unexpectedUnless(Question.evidenceFor(Grid));
      ScenarioResult Uneven = Question.solve();
      if (shouldReport(Uneven))
        return WitnessedFinding(L, Uneven.Example,
                                "grid." + axisName(Axis) + " is " +
                                    valueIn(Uneven.Example, Grid) +
                                    ", which is no multiple of the cluster's " +
                                    valueIn(Uneven.Example, Size))
            .noteInputs(Grid)
            .noteOrigins({L.Grid[Axis], Cluster[Axis]})
            .noteCaller();
      Worst = std::max(Worst, Uneven.Occurs);
    }
    return silence(Worst,
                   "the cluster is within the limit and divides the grid",
                   "the cluster or the grid is not known");
  }
};

} // namespace

DEFINE_CHECK(ClusterSize)

} // namespace clang::cuda_launch
