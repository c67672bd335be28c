//===- Paths.h - Resolving, comparing and showing paths -------------------===//

#ifndef CUDA_LAUNCH_SUPPORT_PATHS_H
#define CUDA_LAUNCH_SUPPORT_PATHS_H

#include "llvm/ADT/StringRef.h"
#include "llvm/ADT/Twine.h"
#include <optional>
#include <string>

namespace llvm::vfs {
class FileSystem;
} // namespace llvm::vfs

namespace clang::cuda_launch {

/// Where \p Path leads from \p Folder. Keeps `..`, which may cross a link.
std::string resolvePath(llvm::StringRef Folder, const llvm::Twine &Path);

/// \p Path without `.` and `..`, whatever links they cross.
std::string withoutDots(llvm::StringRef Path);

/// The absolute form of \p Path, free of symbolic links as far as it exists.
std::string canonicalPath(const llvm::Twine &Path);

/// The same, from the working directory of \p Files.
std::string canonicalPath(const llvm::vfs::FileSystem &Files,
                          const llvm::Twine &Path);

/// Whether \p Path is \p Folder or lies below it.
bool folderContains(llvm::StringRef Folder, llvm::StringRef Path);

/// How many leading components two paths have in common.
size_t commonDepth(llvm::StringRef A, llvm::StringRef B);

/// \p Path as seen from \p Folder, if it lies below it.
std::optional<llvm::StringRef> pathBelow(llvm::StringRef Folder,
                                         llvm::StringRef Path);

/// \p Path as seen from \p Folder if it lies below it, and otherwise unchanged.
llvm::StringRef relativePath(llvm::StringRef Folder, llvm::StringRef Path);

/// The folder whose `bin` holds \p Program, once its links are followed.
std::string prefixOfProgram(llvm::StringRef Program);

/// The same for the running program.
std::string ownPrefix();

/// How messages name \p Path: as seen from the working directory.
llvm::StringRef displayPath(llvm::StringRef Path);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_SUPPORT_PATHS_H
