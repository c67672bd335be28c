//===- Files.h - Reading files, and writing them safely -------------------===//

#ifndef CUDA_LAUNCH_SUPPORT_FILES_H
#define CUDA_LAUNCH_SUPPORT_FILES_H

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"
#include <optional>
#include <string>
#include <vector>

namespace clang::cuda_launch {

/// This program's folder among the user's caches. It need not exist.
std::optional<std::string> userCacheFolder();

/// The error "PATH: CAUSE".
llvm::Error fileError(llvm::StringRef Path, const llvm::Twine &Cause);

/// The canonical form of \p Path, or an error if it does not exist.
llvm::Expected<std::string> existingPath(llvm::StringRef Path);

/// The sorted paths of the entries in \p Folder that start with \p Prefix.
std::vector<std::string> entriesOf(llvm::StringRef Folder,
                                   llvm::StringRef Prefix = "");

llvm::Expected<std::string> readFile(llvm::StringRef Path);

/// Whether writing to \p Path replaces nothing: it is "-", a device, a pipe, or
/// the file that standard output or standard error already goes to.
bool isStream(llvm::StringRef Path);

/// Gives \p Path the new \p Content at one stroke, or leaves it as it was. A
/// file keeps its mode and the symbolic links to it. "-" is standard output.
llvm::Error saveFile(llvm::StringRef Path, llvm::StringRef Content);

/// The same, after making its folder if need be.
llvm::Error saveFileAndFolders(llvm::StringRef Path, llvm::StringRef Content);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_SUPPORT_FILES_H
