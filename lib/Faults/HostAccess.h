//===- HostAccess.h - A kernel dereferences host memory -------------------===//

#ifndef CUDA_LAUNCH_FAULTS_HOSTACCESS_H
#define CUDA_LAUNCH_FAULTS_HOSTACCESS_H

#include "Query/KernelView.h"

namespace clang::cuda_launch {

/// An access to memory that only the host can reach.
struct HostAccess : ScenarioResult {
  /// Null if no access is in doubt.
  const Access *Where = nullptr;
};

HostAccess findHostAccess(const KernelView &View);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_FAULTS_HOSTACCESS_H
