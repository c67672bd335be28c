//===- HostVirtualCall.h - A virtual call through the host's table --------===//

#ifndef CUDA_LAUNCH_FAULTS_HOSTVIRTUALCALL_H
#define CUDA_LAUNCH_FAULTS_HOSTVIRTUALCALL_H

#include "Query/KernelView.h"

namespace clang::cuda_launch {

/// A call through a table of virtual functions that the host filled in.
struct HostVirtualCall : ScenarioResult {
  const Expr *Call = nullptr;
  /// Where the object was built or copied; null if it is the argument itself.
  const Expr *Built = nullptr;
};
HostVirtualCall findHostVirtualCall(const KernelView &View);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_FAULTS_HOSTVIRTUALCALL_H
