//===- NoLint.h - Whether a comment may silence a finding -----------------===//

#ifndef CUDA_LAUNCH_CHECKS_FRAMEWORK_NOLINT_H
#define CUDA_LAUNCH_CHECKS_FRAMEWORK_NOLINT_H

#include "clang/Basic/SourceManager.h"

namespace clang::cuda_launch {

/// Whether a NOLINT comment may be meant for a finding at \p Loc, which then
/// must not become a note on another.
bool mayBeSilenced(const SourceManager &SM, SourceLocation Loc);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_CHECKS_FRAMEWORK_NOLINT_H
