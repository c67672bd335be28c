//===- Scheduler.h - Gets each file's result at the least cost ------------===//

#ifndef CUDA_LAUNCH_DRIVER_RUN_SCHEDULER_H
#define CUDA_LAUNCH_DRIVER_RUN_SCHEDULER_H

#include "Compilation/Project.h"
#include "Driver/Files/SourceBuffers.h"
#include "Driver/Results/FileJob.h"
#include "Driver/Run/Cache.h"
#include "Driver/Run/Progress.h"
#include "Driver/Run/WorkerPool.h"
#include "llvm/ADT/ArrayRef.h"

namespace clang::cuda_launch {

struct RunOptions {
  WorkerLimits Limits;
  ProgressStyle Progress = ProgressStyle::None;
  /// Whether to pass over the function bodies in system headers.
  bool SkipBodies = true;
  /// Whether to precompile the includes that files start with.
  bool Precompile = true;
  /// Whether a file that is analysed again is likely being edited by hand. It
  /// then pays to precompile its includes for it alone.
  bool ExpectEdits = false;
  /// Whether to fill in `FileJob::FilesRead`.
  bool ListFilesRead = false;
  /// From which the commands of other files are found.
  ProjectRequest Project;
  /// Files that the text may have, though the disk does not.
  std::vector<std::string> Unlisted;
};

/// Gives each of \p Jobs its result for the current text of \p Files: from the
/// cache, or else from a worker, after precompiling what the files share.
void runJobs(llvm::ArrayRef<FileJob *> Jobs, const SourceBuffers &Files,
             Cache &Store, const RunOptions &Options);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_DRIVER_RUN_SCHEDULER_H
