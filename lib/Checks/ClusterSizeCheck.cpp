//===- ClusterSizeCheck.cpp - A cluster that is rejected ------------------===//

#include "LaunchCheck.h"
#include "Summaries.h"
#include "Wording.h"
#include "cuda-launch/Analysis/OptIns.h"
#include "cuda-launch/Support/Compat.h"
#include "clang/AST/Attr.h"

namespace clang::cuda_launch {

/// From a launch attribute, or else from the kernel's __cluster_dims__.
static std::optional<Dimensions> clusterOf(FileAnalysis &File,
                                           const Launch &L) {
  if (L.Cluster || !L.Kernel)
    return L.Cluster;
  SmallVector<const Expr *, 3> Sizes = compat::clusterDimsOf(L.Kernel);
  // The compatibility header makes an annotation of it.
  for (const auto *Note : L.Kernel->specific_attrs<AnnotateAttr>())
    if (Note->getAnnotation() == "cluster_dims")
      Sizes.assign(Note->args_begin(), Note->args_end());
  if (Sizes.empty())
    return std::nullopt;
  Sizes.resize(Axes.size());
  Dimensions Cluster;
  for (unsigned Axis : Axes) {
    std::optional<Integer> Size =
        Sizes[Axis] ? File.attributeValue(Sizes[Axis]) : 1;
    Cluster[Axis] =
        File.numbers().leaf(Size ? File.terms().constant(*Size)
                                 : File.terms().opaque({1, INT32_MAX}),
                            Sizes[Axis]);
  }
  return Cluster;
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

  Judgement judge(const LaunchFacts &Facts) override {
    const Launch &L = Facts.L;
    std::optional<Dimensions> Cluster = clusterOf(file(), L);
    if (!Cluster)
      return L.Kernel ? Judgement::safe("no cluster is asked for")
                      : Judgement::unknown(Facts.Kernel.Gap);

    Term Blocks = volumeOf(file().terms(), *Cluster);
    for (const Target *T : targets()) {
      if (T->has(Feature::Clusters) || Blocks->is(1))
        continue;
      if (Outcome Runs = runsOn(file(), L, *T); Runs.happens()) {
        WitnessedFinding Found(L, Runs.Example,
                               "clusters need " +
                                   firstTargetWith(Feature::Clusters).name() +
                                   ", and this is launched " + on(*T));
        Found.DependsOnCallers = true;
        return Found.noteCaller();
      }
    }

    Grant Granted = grantFor(file(), L.Kernel, OptIn::NonPortableCluster);
    bool IsOptedIn =
        Granted.IsUnknown ||
        (Granted.Largest && !Granted.Largest->Amount->Value->is(0));
    Excess Over = findExcess(file(), L, Blocks, {}, [&](const Target &) {
      return IsOptedIn ? MaxClusterSize : MaxPortableClusterSize;
    });
    if (Over.isExpected()) {
      Finding Found =
          WitnessedFinding(
              L, Over.Example,
              "cluster of " + count(Over.Amount, "block") +
                  " exceeds the limit of " + sym::toString(Over.Limit) +
                  (IsOptedIn
                       ? ""
                       : " for a kernel without "
                         "cudaFuncAttributeNonPortableClusterSizeAllowed"))
              .noteInputs(Blocks)
              .noteOrigins(*Cluster)
              .noteCaller();
      if (Over.Amount <= MaxClusterSize)
        Found.UnlessOptedIn = L.Kernel;
      return Found;
    }
    return judgeDivision(Facts, *Cluster, Over.Result);
  }

  Judgement judgeDivision(const LaunchFacts &Facts, const Dimensions &Cluster,
                          Likelihood Worst) const {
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
          .require(Terms.isNonZero(Terms.rem(Grid, Size)))
          .expect(Question.evidenceFor(Size));
      if (!Facts.Extents[Axis] || !Facts.Extents[Axis]->RoundsUp)
        Question.expect(Question.evidenceFor(Grid));
      Outcome Uneven = Question.solve();
      if (shouldReport(Uneven))
        return WitnessedFinding(L, Uneven.Example,
                                "grid." + axisName(Axis) + " is " +
                                    valueIn(Uneven.Example, Grid) +
                                    ", which is no multiple of the cluster's " +
                                    valueIn(Uneven.Example, Size))
            .noteInputs(Grid)
            .noteOrigins({L.Grid[Axis], Cluster[Axis]})
            .noteCaller();
      Worst = std::max(Worst, Uneven.Result);
    }
    return silence(Worst,
                   "the cluster is within the limit and divides the grid",
                   "the cluster or the grid is not known");
  }
};

} // namespace

DEFINE_CHECK(ClusterSize)

} // namespace clang::cuda_launch
