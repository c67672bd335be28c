//===- MergeFindings.h - One finding for each place, from many files ------===//

#ifndef CUDA_LAUNCH_DRIVER_JOIN_MERGEFINDINGS_H
#define CUDA_LAUNCH_DRIVER_JOIN_MERGEFINDINGS_H

#include "Driver/Results/FileJob.h"

namespace clang::cuda_launch {

/// A finding, and the job that made it.
struct Candidate {
  const StoredFinding *Found;
  const FileJob *Origin;

  auto place() const {
    return std::tie(Found->Warning.File, Found->Warning.Offset, Found->Check);
  }
};

/// Keeps at each place what the first file to report there said.
std::vector<StoredFinding> mergeByPlace(std::vector<Candidate> All);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_DRIVER_JOIN_MERGEFINDINGS_H
