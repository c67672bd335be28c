//===- Paths.h - Paths as compilers and builds use them -------------------===//

#ifndef CUDA_LAUNCH_COMPILATION_PATHS_H
#define CUDA_LAUNCH_COMPILATION_PATHS_H

#include "Support/Files.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/ADT/Twine.h"
#include "llvm/Support/Error.h"
#include <string>
#include <vector>

namespace clang::cuda_launch {

/// \p Path as seen from \p Directory. Keeps `..`, which may cross a link.
std::string resolve(llvm::StringRef Directory, const llvm::Twine &Path);

/// The absolute path without links, or an error that names \p Path.
llvm::Expected<std::string> realPath(llvm::StringRef Path);

/// \p Path without `.` and `..`, whatever links they cross.
std::string withoutDots(llvm::StringRef Path);

/// Whether \p Path is \p Directory or lies below it.
bool isWithin(llvm::StringRef Path, llvm::StringRef Directory);

/// How many leading components two paths share.
size_t sharedDepth(llvm::StringRef A, llvm::StringRef B);

/// The sorted paths of the entries in \p Directory that start with \p Prefix.
std::vector<std::string> entriesOf(llvm::StringRef Directory,
                                   llvm::StringRef Prefix = "");

/// Replaces \p Path in one step, making its folder if need be.
llvm::Error writeFile(llvm::StringRef Path, llvm::StringRef Text);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_COMPILATION_PATHS_H
