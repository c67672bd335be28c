//===- BadCluster.h - A cluster that the launch rejects -------------------===//

#ifndef CUDA_LAUNCH_FAULTS_BADCLUSTER_H
#define CUDA_LAUNCH_FAULTS_BADCLUSTER_H

#include "Faults/Excess.h"
#include "Faults/FaultSearch.h"
#include "Query/KernelView.h"

namespace clang::cuda_launch {

/// What the launch, the kernel and the opt-ins say about a launch's cluster.
struct LaunchCluster {
  /// The launch's own, or else the required one.
  std::optional<Dimensions> Size;
  /// From the kernel's declaration, or else from cudaFuncSetAttribute.
  std::optional<Dimensions> Required;
  /// From __launch_bounds__; null where it sets no limit.
  NumberRef MaxBlocks = nullptr;
  /// As with __cluster_dims__(), which leaves the size to the launch.
  bool IsNeeded = false;
  /// False if an attribute that could not be read may say otherwise.
  bool IsKnown = true;
};

LaunchCluster clusterOf(FileAnalysis &File, const Launch &L);

/// The kernel needs a cluster, and the launch gives it none.
struct MissingCluster {};

/// The launch's cluster is not the one that the kernel requires.
struct WrongCluster : ScenarioResult {};

struct ClusterOnOldTarget : ScenarioResult {
  const Target *On = nullptr;
};

struct OversizedCluster : Excess {
  enum LimitKind { LaunchBound, WithoutOptIn, WithOptIn };

  LimitKind Exceeded = LaunchBound;

  bool wouldFitWithOptIn() const {
    return Exceeded == WithoutOptIn && Amount <= MaxClusterSize;
  }
};

/// The grid is no whole number of clusters.
struct UnevenGrid : ScenarioResult {
  unsigned Axis = 0;
};

using BadCluster =
    std::variant<MissingCluster, WrongCluster, ClusterOnOldTarget,
                 OversizedCluster, UnevenGrid>;

FaultSearch<BadCluster> findBadCluster(const KernelView &View,
                                       const LaunchCluster &Cluster,
                                       ArrayRef<const Target *> Targets,
                                       Occurrence Threshold);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_FAULTS_BADCLUSTER_H
