//===- CopiedOwner.h - An argument whose copy frees its memory ------------===//

#ifndef CUDA_LAUNCH_FAULTS_COPIEDOWNER_H
#define CUDA_LAUNCH_FAULTS_COPIEDOWNER_H

#include "Query/FileAnalysis.h"
#include <optional>

namespace clang::cuda_launch {

/// An argument whose copy frees the original's device memory when it is
/// destroyed, right after the launch.
struct CopiedOwner {
  const Expr *Argument;
  const Expr *Free;
};

std::optional<CopiedOwner> findCopiedOwner(FileAnalysis &File, const Launch &L);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_FAULTS_COPIEDOWNER_H
