//===- ValueUsers.h - Where a value of the host goes ----------------------===//

#ifndef CUDA_LAUNCH_FIXES_FRAMEWORK_VALUEUSERS_H
#define CUDA_LAUNCH_FIXES_FRAMEWORK_VALUEUSERS_H

#include "Fixes/Framework/FixContext.h"
#include "llvm/ADT/SetVector.h"

namespace clang::cuda_launch {

/// In rising order of concern.
enum class ValueUsers {
  /// It sizes launches that are in sight, and is at most printed besides.
  Launches,
  /// It may also go to code that was not seen.
  OutOfSight,
  Others,
};

struct ValueFlow {
  ValueUsers Users = ValueUsers::Launches;
  /// The launches that it reaches, in any unit.
  llvm::SmallSetVector<const CallExpr *, 2> Sites;
};

/// Follows \p E forwards, through arithmetic, variables, calls and returns.
ValueFlow flowOf(FixContext &Context, const Expr *E);

/// Whether the kernel's address goes only to the runtime, and to wrappers in
/// sight that launch it.
bool isOnlyLaunched(FixContext &Context, const FileLaunches &In,
                    const KernelMention &Mention);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_FIXES_FRAMEWORK_VALUEUSERS_H
