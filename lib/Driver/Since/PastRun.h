//===- PastRun.h - Lints the project as it was at a commit ----------------===//

#ifndef CUDA_LAUNCH_DRIVER_SINCE_PASTRUN_H
#define CUDA_LAUNCH_DRIVER_SINCE_PASTRUN_H

#include "Compilation/Project.h"
#include "Driver/Config/Configuration.h"
#include "Driver/Join/ReportBuilder.h"
#include "Driver/Report/PastFindings.h"
#include "Driver/Run/Cache.h"
#include "Driver/Run/Scheduler.h"

namespace clang::cuda_launch {

/// A run that has analysed the working tree.
struct PresentRun {
  /// The value of `--since`, for messages.
  llvm::StringRef Revision;
  const ProjectRequest &Request;
  const ConfigFlags &Config;
  const RunOptions &Options;
  const Project &Loaded;
  const ReportBuilder &Builder;
  llvm::ArrayRef<FileJob> Jobs;
  SourceBuffers &Files;
  Cache &Store;
};

/// What \p Present would have found at \p Commit. Only the files whose
/// dependencies differ are parsed. One that fails draws a warning, and excuses
/// nothing.
llvm::Expected<PastFindings> findPastFindings(llvm::StringRef Commit,
                                              const PresentRun &Present);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_DRIVER_SINCE_PASTRUN_H
