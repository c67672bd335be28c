//===- LaunchErrorFix.h - Adds the check of a launch's error --------------===//

#ifndef CUDA_LAUNCH_FIXES_LAUNCHERRORFIX_H
#define CUDA_LAUNCH_FIXES_LAUNCHERRORFIX_H

#include "Faults/UncheckedLaunch.h"
#include "Fixes/Framework/FixContext.h"

namespace clang::cuda_launch {

/// The fix for each of a file's \p Launches, where there is one. A check
/// stops any run that has an error pending, so it is proved only if no run that
/// works today has one there: from a launch with no items, or from a failure
/// that the program gets over.
std::vector<std::optional<ProposedFix>>
proposeChecks(FixContext &Context, StringRef PreferredCheck,
              ArrayRef<UncheckedLaunch> Launches);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_FIXES_LAUNCHERRORFIX_H
