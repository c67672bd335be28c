//===- Scheduler.h - Gets each file's result at the least cost ------------===//

#ifndef CUDA_LAUNCH_DRIVER_SCHEDULER_H
#define CUDA_LAUNCH_DRIVER_SCHEDULER_H

#include "Driver/Job.h"
#include "llvm/ADT/ArrayRef.h"

namespace clang::cuda_launch {

class Cache;
class Sources;
struct CommandLine;

/// Gives each of \p Jobs its result for the current text of \p Files: from the
/// cache, or else from a worker, after precompiling what the files share.
void runJobs(llvm::ArrayRef<Job *> Jobs, const Sources &Files, Cache &Store,
             const CommandLine &Options);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_DRIVER_SCHEDULER_H
