//===- FragmentJobs.h - Analyses an included source through its includer --===//

#ifndef CUDA_LAUNCH_DRIVER_FRAGMENTJOBS_H
#define CUDA_LAUNCH_DRIVER_FRAGMENTJOBS_H

#include "Compilation/Project.h"
#include "Driver/Join/ReportBuilder.h"
#include "Driver/Results/FileJob.h"
#include "Driver/Run/ProjectTree.h"
#include <vector>

namespace clang::cuda_launch {

struct FragmentContext {
  Project &Loaded;
  ProjectTrees &Trees;
  ReportBuilder &Builder;
  Analyser Analyse;
};

/// Analyses \p Jobs, but drops that of a fragment which another has read. Any
/// other CUDA source that does not parse alone is replaced with its includer.
void runAroundFragments(std::vector<FileJob> &Jobs,
                        const FragmentContext &Context);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_DRIVER_FRAGMENTJOBS_H
