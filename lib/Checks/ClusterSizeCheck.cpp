//===- ClusterSizeCheck.cpp - A cluster that is rejected ------------------===//

#include "Checks/Framework/WitnessedFinding.h"
#include "Checks/Framework/Wording.h"
#include "Checks/Registry.h"
#include "Faults/BadCluster.h"

namespace clang::cuda_launch {

namespace {

/// Words each fault that the cluster of one launch can have.
struct ClusterWording {
  Finding operator()(const MissingCluster &) const {
    return Finding(
               L.Place,
               kernelName(L) +
                   " must be given a cluster, and this launch gives it none")
        .note(L.Kernel, "its __cluster_dims__ has no size");
  }

  Finding operator()(const WrongCluster &Wrong) const {
    return WitnessedFinding(L, Wrong.Example,
                            "the launch's cluster is " +
                                shapeIn(Wrong.Example, *Cluster.Size) +
                                ", and " + kernelName(L) + " requires " +
                                shapeIn(Wrong.Example, *Cluster.Required))
        .noteOrigins(*Cluster.Size)
        .noteCaller();
  }

  Finding operator()(const ClusterOnOldTarget &Old) const {
    WitnessedFinding Found(L, Old.Example,
                           "clusters need " +
                               firstTargetWith(Feature::Clusters).name() +
                               ", and this is launched " + on(*Old.On));
    Found.DependsOnCallers = true;
    return Found.noteCaller();
  }

  Finding operator()(const OversizedCluster &Over) const {
    std::string Message = "cluster of " + quantity(Over.Amount, "block") +
                          " exceeds the limit of " + sym::toString(Over.Limit);
    if (Over.Exceeded == OversizedCluster::LaunchBound)
      Message += " in the __launch_bounds__ of " + kernelName(L);
    else if (Over.Exceeded == OversizedCluster::WithoutOptIn)
      Message += " for a kernel without "
                 "cudaFuncAttributeNonPortableClusterSizeAllowed";
    WitnessedFinding Found(L, Over.Example, Message);
    if (Over.wouldFitWithOptIn())
      Found.UnlessOptedIn = L.Kernel;
    return Found.noteInputs(volumeOf(Terms, *Cluster.Size))
        .noteOrigins(*Cluster.Size)
        .noteCaller();
  }

  Finding operator()(const UnevenGrid &Uneven) const {
    NumberRef Grid = L.Grid[Uneven.Axis];
    NumberRef Size = (*Cluster.Size)[Uneven.Axis];
    return WitnessedFinding(L, Uneven.Example,
                            "grid." + axisName(Uneven.Axis) + " is " +
                                valueIn(Uneven.Example, Grid->Value) +
                                ", which is no multiple of the cluster's " +
                                valueIn(Uneven.Example, Size->Value))
        .noteInputs(Grid->Value)
        .noteOrigins({Grid, Size})
        .noteCaller();
  }

  const Launch &L;
  const LaunchCluster &Cluster;
  sym::TermContext &Terms;
};

class ClusterSizeCheck : public LaunchCheck {
public:
  using LaunchCheck::LaunchCheck;

private:
  SmallVector<StringRef> causes() const override {
    return {"comma-operator", "swapped-dimensions"};
  }

  bool judgesKernel() const override { return false; }

  CheckResult judge(const LaunchFacts &Facts) override {
    LaunchCluster Cluster = clusterOf(file(), Facts.L);
    FaultSearch<BadCluster> Search =
        findBadCluster(Facts, Cluster, targets(), threshold());
    if (Search.Fault)
      return std::visit(ClusterWording{Facts.L, Cluster, file().terms()},
                        *Search.Fault);
    if (!Cluster.Size)
      return safeOrUnknown(Search.Worst, "no cluster is asked for",
                           "it is not known whether there is a cluster");
    return safeOrUnknown(Search.Worst,
                         "the cluster is within the limit and divides the grid",
                         "the cluster or the grid is not known");
  }
};

} // namespace

DEFINE_CHECK(ClusterSize)

} // namespace clang::cuda_launch
