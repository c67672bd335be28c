//===- DroppedErrors.h - Checks that do not check -------------------------===//

#ifndef CUDA_LAUNCH_FIXES_DROPPEDERRORS_H
#define CUDA_LAUNCH_FIXES_DROPPEDERRORS_H

#include "Fixes/LaunchErrorFix.h"

namespace clang::cuda_launch {

/// A helper or a macro of the project's that launches rely on for their errors,
/// and that loses them.
struct BrokenCheck {
  SourceLocation Loc;
  std::string Message;
};

/// For each of a file's \p Launches, in source order, the one that is to blame.
std::vector<std::optional<BrokenCheck>>
findBrokenChecks(FixContext &Context, ArrayRef<UncheckedLaunch> Launches);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_FIXES_DROPPEDERRORS_H
