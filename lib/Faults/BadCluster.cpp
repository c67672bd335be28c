//===- BadCluster.cpp - A cluster that the launch rejects -----------------===//

#include "Faults/BadCluster.h"
#include "Faults/MissingFeature.h"
#include "Faults/OptIns.h"

namespace clang::cuda_launch {

/// Adds the size that cudaFuncSetAttribute has required.
static void readRequiredSize(FileAnalysis &File, const Launch &L,
                             LaunchCluster &Cluster) {
  Dimensions Set = {};
  for (auto [Size, What] :
       llvm::zip(Set, std::array{OptIn::ClusterWidth, OptIn::ClusterHeight,
                                 OptIn::ClusterDepth})) {
    auto Settings = grantFor(File, L, What).settings(/*Default=*/0);
    if (Settings.size() != 1) {
      Cluster.IsKnown = false;
      return;
    }
    if (Settings.front().Amount > 0)
      Size = Settings.front().Call->Amount;
  }
  if (!llvm::is_contained(Set, nullptr))
    Cluster.Required = Set;
  else if (Set != Dimensions{})
    Cluster.IsKnown = false;
}

LaunchCluster clusterOf(FileAnalysis &File, const Launch &L) {
  LaunchCluster Cluster;
  Cluster.IsKnown = !L.HasUnknownAttributes;
  if (L.Kernel) {
    KernelAttributes Declared = File.attributesOf(L.Kernel);
    Cluster.Required = Declared.Cluster;
    Cluster.MaxBlocks = Declared.MaxClusterBlocks;
    Cluster.IsNeeded = Declared.NeedsCluster;
  }
  if (!Cluster.Required)
    readRequiredSize(File, L, Cluster);
  Cluster.Size = L.Cluster ? L.Cluster : Cluster.Required;
  return Cluster;
}

static std::optional<WrongCluster>
findWrongCluster(FileAnalysis &File, const Launch &L,
                 const LaunchCluster &Cluster, WorstCase &Worst) {
  if (!L.Cluster || !Cluster.Required)
    return std::nullopt;
  sym::TermContext &Terms = File.terms();
  for (auto [Given, Wanted] : llvm::zip(*L.Cluster, *Cluster.Required)) {
    Scenario Question(File, L);
    ScenarioResult Differs =
        Question.where(Terms.negate(Terms.equal(Given->Value, Wanted->Value)))
            .unexpectedUnless(Question.evidenceFor(Given->Value))
            .solve();
    if (Worst.note(Differs).isExpected())
      return WrongCluster{Differs};
  }
  return std::nullopt;
}

static std::optional<ClusterOnOldTarget>
findOldTarget(FileAnalysis &File, const Launch &L, Term Blocks,
              ArrayRef<const Target *> Targets, WorstCase &Worst) {
  if (Blocks->is(1))
    return std::nullopt;
  Worst.doubtUnless(!Targets.empty());
  for (const Target *T : Targets) {
    if (T->has(Feature::Clusters))
      continue;
    if (ScenarioResult Runs = Worst.note(runsOn(File, L, *T)); Runs.happens())
      return ClusterOnOldTarget{Runs, T};
  }
  return std::nullopt;
}

static std::optional<OversizedCluster>
findOversizedCluster(FileAnalysis &File, const Launch &L, Term Blocks,
                     NumberRef Bound, WorstCase &Worst) {
  if (Bound) {
    std::optional<Integer> Limit = Bound->Value->value();
    Excess Over = Limit ? findExcess(File, L, Blocks, *Limit) : Excess();
    if (Worst.note(Over).isExpected())
      return OversizedCluster{Over, OversizedCluster::LaunchBound};
  }

  auto Settings =
      grantFor(File, L, OptIn::NonPortableCluster).settings(/*Default=*/0);
  bool IsUnknown =
      Settings.empty() || L.MayOptInToLargeCluster || L.HasUnknownAttributes;
  bool MayBeOptedIn = IsUnknown || Settings.back().Amount != 0;
  bool IsOptedIn = !IsUnknown && Settings.front().Amount != 0;
  Excess Over = findExcess(
      File, L, Blocks, MayBeOptedIn ? MaxClusterSize : MaxPortableClusterSize);
  if (Worst.note(Over).isExpected())
    return OversizedCluster{Over, MayBeOptedIn
                                      ? OversizedCluster::WithOptIn
                                      : OversizedCluster::WithoutOptIn};
  Worst.doubtUnless(
      IsOptedIn ||
      findExcess(File, L, Blocks, MaxPortableClusterSize).isImpossible());
  return std::nullopt;
}

static ScenarioResult findUnevenGrid(const KernelView &View, unsigned Axis,
                                     Term ClusterSize) {
  sym::TermContext &Terms = View.File.terms();
  Term Grid = View.L.Grid[Axis]->Value;
  if (View.expand(Grid).dividedBy(View.expand(ClusterSize)))
    return ScenarioResult::impossible();
  Scenario Question(View.File, View.L);
  Question.running()
      .where(Terms.isNonZero(Terms.rem(Grid, ClusterSize)))
      .unexpectedUnless(Question.evidenceFor(ClusterSize));
  // A grid such as (n + 255) / 256 is meant to come out as any number.
  if (!View.Extents[Axis] || !View.Extents[Axis]->RoundsUp)
    Question.unexpectedUnless(Question.evidenceFor(Grid));
  return Question.solve();
}

FaultSearch<BadCluster> findBadCluster(const KernelView &View,
                                       const LaunchCluster &Cluster,
                                       ArrayRef<const Target *> Targets,
                                       Occurrence Threshold) {
  FileAnalysis &File = View.File;
  const Launch &L = View.L;
  if (!Cluster.Size && Cluster.IsKnown && Cluster.IsNeeded)
    return MissingCluster{};
  WorstCase Worst;
  Worst.doubtUnless(Cluster.IsKnown);
  if (!Cluster.Size)
    return Worst;

  if (auto Wrong = findWrongCluster(File, L, Cluster, Worst))
    return *Wrong;
  Term Blocks = volumeOf(File.terms(), *Cluster.Size);
  if (auto Old = findOldTarget(File, L, Blocks, Targets, Worst))
    return *Old;
  if (auto Over =
          findOversizedCluster(File, L, Blocks, Cluster.MaxBlocks, Worst))
    return *Over;
  for (unsigned Axis : Axes) {
    ScenarioResult Uneven =
        findUnevenGrid(View, Axis, (*Cluster.Size)[Axis]->Value);
    if (Worst.note(Uneven).Occurs >= Threshold)
      return UnevenGrid{Uneven, Axis};
  }
  return Worst;
}

} // namespace clang::cuda_launch
