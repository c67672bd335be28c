//===- AssertionIdiom.h - How a project asserts things --------------------===//

#ifndef CUDA_LAUNCH_FIXES_ASSERTIONIDIOM_H
#define CUDA_LAUNCH_FIXES_ASSERTIONIDIOM_H

#include "Fixes/Framework/FixContext.h"

namespace clang::cuda_launch {

/// A macro that stops the program unless its first argument holds.
struct AssertionIdiom {
  StringRef Name;
  bool TakesMessage = false;

  std::string statement(StringRef Condition, StringRef Message) const;
};

/// The one that the file uses most, or else one that its headers offer. It is
/// defined at \p At.
std::optional<AssertionIdiom> findAssertionIdiom(FixContext &Context,
                                                 SourceLocation At);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_FIXES_ASSERTIONIDIOM_H
