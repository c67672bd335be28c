//===- Arguments.h - Arguments that do not survive a launch ---------------===//

#ifndef CUDA_LAUNCH_FAULTS_ARGUMENTS_H
#define CUDA_LAUNCH_FAULTS_ARGUMENTS_H

#include "Query/KernelView.h"

namespace clang::cuda_launch {

struct HostAccess : ScenarioResult {
  const Access *Where = nullptr;
};

/// An access to memory that only the host can reach.
HostAccess findHostAccess(const KernelView &View);

/// An argument whose copy frees the original's device memory when it is
/// destroyed, right after the launch.
struct CopiedOwner {
  const Expr *Argument;
  const CallExpr *Free;
};
std::optional<CopiedOwner> findCopiedOwner(const Launch &L);

/// Whether a class among the arguments does more than copy its bytes, so that
/// it may own something in a way that findCopiedOwner does not see.
bool hasOwningArgument(const FunctionDecl *Kernel);

/// Whether a buffer that the kernel uses may have been freed by then.
bool mayUseFreedMemory(const KernelView &View);

/// A call through a table of virtual functions that the host filled in.
struct HostVirtualCall : ScenarioResult {
  const Expr *Call = nullptr;
  /// Where the object was built or copied; null if it is the argument itself.
  const Expr *Built = nullptr;
};
HostVirtualCall findHostVirtualCall(const KernelView &View);

/// Two __restrict__ parameters through which the same bytes are reached.
struct BrokenRestrict : ScenarioResult {
  const ParmVarDecl *Written = nullptr;
  const ParmVarDecl *Other = nullptr;
  const Access *Write = nullptr;
};
BrokenRestrict findBrokenRestrict(const KernelView &View);

/// The bytes that the kernel's parameters take, with their padding.
int64_t parameterBytes(const FunctionDecl *Kernel);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_FAULTS_ARGUMENTS_H
