//===- RestrictedUse.h - The __restrict__ parameters behind an access -----===//

#ifndef CUDA_LAUNCH_FAULTS_RESTRICTEDUSE_H
#define CUDA_LAUNCH_FAULTS_RESTRICTEDUSE_H

#include "Trace/Trace.h"
#include "llvm/ADT/SmallVector.h"

namespace clang::cuda_launch {

/// A __restrict__ parameter, in one call of a device function.
struct RestrictedUse {
  const CallSite *Call;
  const ParmVarDecl *Parameter;
};

/// Whether \p A is made under a call that has several such parameters.
bool isUnderRestrictedCall(const Access &A);

/// Those that the address of \p A is shown to be based on, innermost first.
llvm::SmallVector<RestrictedUse, 2> restrictedUsesOf(const Access &A);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_FAULTS_RESTRICTEDUSE_H
