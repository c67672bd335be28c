//===- ProposedFix.h - Edits, and what they take for granted --------------===//

#ifndef CUDA_LAUNCH_FIXES_FRAMEWORK_PROPOSEDFIX_H
#define CUDA_LAUNCH_FIXES_FRAMEWORK_PROPOSEDFIX_H

#include "clang/Basic/Diagnostic.h"
#include <string>

namespace clang::cuda_launch {

/// The edits of one fix. Empty if there is none.
using Fix = SmallVector<FixItHint, 2>;

/// A fix that FixProof has not refuted.
struct ProposedFix {
  Fix Edits;
  /// For the note that offers it, if it rests on assumptions.
  SourceLocation Loc;
  std::string Action;
  /// Each reads well after "assuming that".
  SmallVector<std::string, 1> Assumptions;
};

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_FIXES_FRAMEWORK_PROPOSEDFIX_H
