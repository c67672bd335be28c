//===- SourceTree.h - The files of a project without a database -----------===//

#ifndef CUDA_LAUNCH_COMPILATION_SOURCETREE_H
#define CUDA_LAUNCH_COMPILATION_SOURCETREE_H

#include "llvm/ADT/StringRef.h"
#include <optional>
#include <string>
#include <vector>

namespace clang::cuda_launch {

/// The sorted paths of the files below \p Directory, less those that git
/// ignores, hidden folders and CMake's own sources. A folder that is itself
/// ignored was asked for on purpose, and is listed in full.
std::vector<std::string> listFiles(llvm::StringRef Directory);

/// The folders that `listFiles` would list, but may not open.
std::vector<std::string> listUnreadableFolders(llvm::StringRef Directory);

/// The sources and the headers among the files of \p Directory. A folder
/// without git that is as large as a home or a temporary one is no project, and
/// only what is directly in it counts.
std::vector<std::string> listCodeFiles(llvm::StringRef Directory);

/// Whether \p Directory has few enough files to be a project.
bool isProjectSized(llvm::StringRef Directory);

/// The top of the checkout that \p File is part of; nothing if git ignores it.
std::optional<std::string> checkoutOf(llvm::StringRef File);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_COMPILATION_SOURCETREE_H
