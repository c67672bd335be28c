//===- Since.h - Lints the project as it was at a commit ------------------===//

#ifndef CUDA_LAUNCH_DRIVER_SINCE_H
#define CUDA_LAUNCH_DRIVER_SINCE_H

#include "Driver/Cache.h"
#include "Driver/CommandLine.h"
#include "Driver/PastFindings.h"
#include "Driver/Selection.h"

namespace clang::cuda_launch {

/// A run that has analysed the working tree.
struct PresentRun {
  const CommandLine &Options;
  const Project &Loaded;
  const Selection &Wanted;
  llvm::ArrayRef<Job> Jobs;
  Sources &Files;
  Cache &Store;
};

/// What \p Present would have found at \p Commit. Only the files whose inputs
/// differ are parsed. One that fails draws a warning, and excuses nothing.
llvm::Expected<PastFindings> findPastFindings(llvm::StringRef Commit,
                                              const PresentRun &Present);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_DRIVER_SINCE_H
