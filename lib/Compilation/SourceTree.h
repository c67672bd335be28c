//===- SourceTree.h - The files of a project without a database -----------===//

#ifndef CUDA_LAUNCH_COMPILATION_SOURCETREE_H
#define CUDA_LAUNCH_COMPILATION_SOURCETREE_H

#include "llvm/ADT/StringRef.h"
#include <string>
#include <vector>

namespace clang::cuda_launch {

/// The sorted paths of the files below \p Directory, less those that git
/// ignores, hidden folders and CMake's own sources. A folder that is itself
/// ignored was asked for on purpose, and is listed in full.
std::vector<std::string> listFiles(llvm::StringRef Directory);

/// The folders that `listFiles` would list, but may not open.
std::vector<std::string> listUnreadableFolders(llvm::StringRef Directory);

/// The C and C++ sources below \p Directory that git does not ignore.
std::vector<std::string> listHostFiles(llvm::StringRef Directory);

/// The same, with CUDA's sources and all headers.
std::vector<std::string> listCodeFiles(llvm::StringRef Directory);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_COMPILATION_SOURCETREE_H
