//===- OptInCalls.h - Where a file sets attributes of kernels -------------===//

#ifndef CUDA_LAUNCH_QUERY_OPTINCALLS_H
#define CUDA_LAUNCH_QUERY_OPTINCALLS_H

#include "Query/LaunchIndex.h"

namespace clang::cuda_launch {

struct OptInCalls {
  OptInCalls(Program &Units, const LaunchIndex &Launches);

  /// The evaluations that between them show all of the file's calls.
  SmallVector<const Trace *> Launchers;
  /// Whether the file may make calls that no trace shows.
  bool HasUnseenOnes;
};

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_QUERY_OPTINCALLS_H
