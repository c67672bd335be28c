//===- WrittenLaunches.h - Launches in text that is not parsed ------------===//

#ifndef CUDA_LAUNCH_SUPPORT_WRITTENLAUNCHES_H
#define CUDA_LAUNCH_SUPPORT_WRITTENLAUNCHES_H

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/StringRef.h"
#include <optional>
#include <string>
#include <vector>

namespace clang::cuda_launch {

/// Whether \p Name is a function of the runtime that launches its argument.
bool isLaunchFunction(llvm::StringRef Name);

struct WrittenLaunch {
  /// Of the `<<<`, or of the name of the function or macro that launches.
  size_t Offset;
  /// The macro in whose definition it is, if any.
  llvm::StringRef DefinedIn;
};

/// The launches in \p Text, whichever branch of an `#if` they are in. The use
/// of a macro counts if \p IsLaunchMacro says so.
std::vector<WrittenLaunch> findWrittenLaunches(
    llvm::StringRef Text,
    llvm::function_ref<bool(llvm::StringRef)> IsLaunchMacro = nullptr);

/// \p Text with blanks moved, so that Clang reads its chevrons as nvcc does: a
/// launch's `<< <` and `>> >` are joined, and `operator<<<T>` is split. What
/// follows them keeps its offset. Nothing if there is none.
std::optional<std::string> regroupChevrons(llvm::StringRef Text);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_SUPPORT_WRITTENLAUNCHES_H
