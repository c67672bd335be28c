//===- Files.h - Paths, and writing files safely --------------------------===//

#ifndef CUDA_LAUNCH_SUPPORT_FILES_H
#define CUDA_LAUNCH_SUPPORT_FILES_H

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"
#include <optional>
#include <string>

namespace clang::cuda_launch {

/// The absolute form of \p Path, free of symbolic links as far as it exists.
std::string canonicalPath(const llvm::Twine &Path);

/// \p Path as seen from \p Folder, if it lies below it.
std::optional<llvm::StringRef> pathBelow(llvm::StringRef Folder,
                                         llvm::StringRef Path);

/// \p Path as seen from \p Folder if it lies below it, and otherwise unchanged.
llvm::StringRef relativePath(llvm::StringRef Folder, llvm::StringRef Path);

/// How messages name \p Path: as seen from the working directory.
llvm::StringRef displayPath(llvm::StringRef Path);

/// This program's folder among the user's caches. It need not exist.
std::optional<std::string> userCacheFolder();

/// The error "PATH: CAUSE".
llvm::Error fileError(llvm::StringRef Path, const llvm::Twine &Cause);

llvm::Expected<std::string> readFile(llvm::StringRef Path);

/// Whether writing to \p Path replaces nothing: it is "-", a device, a pipe, or
/// the file that standard output or standard error already goes to.
bool isStream(llvm::StringRef Path);

/// Gives \p Path the new \p Content at one stroke, or leaves it as it was. A
/// file keeps its mode and the symbolic links to it. "-" is standard output.
llvm::Error saveFile(llvm::StringRef Path, llvm::StringRef Content);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_SUPPORT_FILES_H
