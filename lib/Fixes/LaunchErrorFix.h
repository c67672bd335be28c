//===- LaunchErrorFix.h - Adds the check of a launch's error --------------===//

#ifndef CUDA_LAUNCH_FIXES_LAUNCHERRORFIX_H
#define CUDA_LAUNCH_FIXES_LAUNCHERRORFIX_H

#include "ErrorFlow/ErrorFlow.h"
#include "Fixes/ErrorCheckWriter.h"

namespace clang::cuda_launch {

/// A launch as it is written, whose error nothing reads.
struct UncheckedLaunch {
  const CallExpr *Site;
  const FunctionDecl *In;
  LaunchErrorReport Report;
  /// The ways to it, in all instantiations.
  SmallVector<const Launch *, 2> Ways;
  std::optional<ProposedFix> Proposed = std::nullopt;
};

/// Gives each of a file's \p Launches its fix, where there is one. A check
/// stops any run that has an error pending, so it is proved only if no run that
/// works today has one there: from a launch with no items, or from a failure
/// that the program gets over.
void proposeChecks(FixContext &Context, StringRef PreferredCheck,
                   MutableArrayRef<UncheckedLaunch> Launches);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_FIXES_LAUNCHERRORFIX_H
