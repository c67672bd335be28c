//===- RunOptions.h - How the files of a run are worked on ----------------===//

#ifndef CUDA_LAUNCH_DRIVER_RUN_RUNOPTIONS_H
#define CUDA_LAUNCH_DRIVER_RUN_RUNOPTIONS_H

#include "Compilation/Project.h"
#include "Driver/Run/Progress.h"
#include "Driver/Run/WorkerPool.h"

namespace clang::cuda_launch {

struct RunOptions {
  WorkerLimits Limits;
  ProgressStyle Progress = ProgressStyle::None;
  /// Whether to pass over the function bodies in system headers.
  bool SkipBodies = true;
  /// Whether to precompile the includes that files start with.
  bool Precompile = true;
  /// Whether other units instantiate only the kernels that are looked at.
  bool HoldBackKernels = true;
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

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_DRIVER_RUN_RUNOPTIONS_H
