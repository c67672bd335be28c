//===- FixMode.h - Which of a finding's fixes to take ---------------------===//

#ifndef CUDA_LAUNCH_DRIVER_FIX_FIXMODE_H
#define CUDA_LAUNCH_DRIVER_FIX_FIXMODE_H

#include "Driver/Results/FileResult.h"
#include "llvm/ADT/ArrayRef.h"

namespace clang::cuda_launch {

enum class FixMode { None, Warnings, WarningsAndNotes };

/// The edits that \p Mode takes from \p Found: the warning's own, or else those
/// of the only note that has any.
llvm::ArrayRef<Edit> chooseFix(const StoredFinding &Found, FixMode Mode);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_DRIVER_FIX_FIXMODE_H
