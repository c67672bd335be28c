//===- HeaderLookup.h - Finds the file that an #include names -------------===//

#ifndef CUDA_LAUNCH_SUPPORT_HEADERLOOKUP_H
#define CUDA_LAUNCH_SUPPORT_HEADERLOOKUP_H

#include "Support/Directives.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/VirtualFileSystem.h"
#include <optional>
#include <string>
#include <vector>

namespace clang::cuda_launch {

/// The folders in which a project's headers are sought, in order.
struct IncludePath {
  /// Those of `-iquote`.
  std::vector<std::string> Quoted;
  /// Those of `-I`.
  std::vector<std::string> Angled;
};

struct FoundHeader {
  enum Place { BesideIncluder, InQuotedFolder, InAngledFolder };

  std::string Path;
  Place FoundAt;
};

/// The path of \p Name in the first of \p Folders that has such a file.
std::optional<std::string> findInFolders(llvm::StringRef Name,
                                         llvm::ArrayRef<std::string> Folders,
                                         llvm::vfs::FileSystem &Files);

/// Looks for \p Header as a compiler does when the file \p Includer names it.
std::optional<FoundHeader> findHeader(HeaderName Header,
                                      llvm::StringRef Includer,
                                      const IncludePath &Folders,
                                      llvm::vfs::FileSystem &Files);

/// The text of \p Path. Null unless it is a regular file, since reading a pipe
/// may never end.
std::unique_ptr<llvm::MemoryBuffer> readSource(llvm::StringRef Path,
                                               llvm::vfs::FileSystem &Files);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_SUPPORT_HEADERLOOKUP_H
