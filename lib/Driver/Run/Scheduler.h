//===- Scheduler.h - Gets each file's result at the least cost ------------===//

#ifndef CUDA_LAUNCH_DRIVER_RUN_SCHEDULER_H
#define CUDA_LAUNCH_DRIVER_RUN_SCHEDULER_H

#include "Driver/Files/DependencyLog.h"
#include "Driver/Files/SourceBuffers.h"
#include "Driver/Results/FileJob.h"
#include "Driver/Run/Cache.h"
#include "Driver/Run/ProjectTree.h"
#include "Driver/Run/RunOptions.h"
#include "llvm/ADT/ArrayRef.h"

namespace clang::cuda_launch {

/// Gives each of \p Jobs its result for the current text of \p Files: from the
/// cache, or else from a worker, after precompiling what the files share.
void runJobs(llvm::ArrayRef<FileJob *> Jobs, const SourceBuffers &Files,
             Cache &Store, const RunOptions &Options);

/// Whether all that the \p Output of \p Job owes to other files is unchanged.
bool areOthersCurrent(const FileJob &Job, const WorkerOutput &Output,
                      DependencyChecker &Checker, ProjectTrees &Trees);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_DRIVER_RUN_SCHEDULER_H
