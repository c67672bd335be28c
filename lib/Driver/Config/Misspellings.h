//===- Misspellings.h - Finds misspelt checks and options -----------------===//

#ifndef CUDA_LAUNCH_DRIVER_CONFIG_MISSPELLINGS_H
#define CUDA_LAUNCH_DRIVER_CONFIG_MISSPELLINGS_H

#include "clang-tidy/ClangTidyOptions.h"
#include "llvm/Support/Error.h"

namespace clang::cuda_launch {

// A configuration also serves other tools, so unknown names are errors only if
// they look like ours.

/// Fails if one of \p Globs is meant for our checks, but matches none.
llvm::Error checkSpellingOfChecks(llvm::StringRef Globs);

/// Fails if one of \p Given is meant for our checks, but none reads it.
/// \p Known has each option of each check, with the check's name in front.
llvm::Error
checkSpellingOfOptions(const tidy::ClangTidyOptions::OptionMap &Given,
                       const tidy::ClangTidyOptions::OptionMap &Known);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_DRIVER_CONFIG_MISSPELLINGS_H
