//===- IncludeGuesser.h - Include folders for a file without a command ----===//

#ifndef CUDA_LAUNCH_COMPILATION_INCLUDEGUESSER_H
#define CUDA_LAUNCH_COMPILATION_INCLUDEGUESSER_H

#include "clang/Tooling/CompilationDatabase.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/VirtualFileSystem.h"
#include <optional>
#include <string>
#include <vector>

namespace clang::cuda_launch {

/// Follows a file's `#include` lines, and looks in its project for each header
/// that would not be found. Only folders that are needed are added, so that one
/// program's `common.h` does not hide another's.
class IncludeGuesser {
public:
  IncludeGuesser() = default;
  /// Reads \p Files, which has the files \p Unlisted besides those on disk.
  IncludeGuesser(llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> Files,
                 llvm::ArrayRef<std::string> Unlisted)
      : Files(std::move(Files)), Unlisted(Unlisted) {}

  /// Flags that add the folders which \p File needs beyond \p KnownDirs,
  /// \p SystemDirs and the system's own. They are sought near the file, and
  /// below \p Root unless that is empty.
  std::vector<std::string> guess(llvm::StringRef File, llvm::StringRef Root,
                                 llvm::ArrayRef<std::string> KnownDirs,
                                 llvm::ArrayRef<std::string> SystemDirs);

private:
  struct Include {
    std::string Name;
    bool IsAngled;
  };
  /// The paths of a tree's files, by file name.
  using Index = llvm::StringMap<std::vector<std::string>>;

  bool isSystemHeader(llvm::StringRef Name) const;
  llvm::ArrayRef<Include> includesOf(llvm::StringRef File);
  const Index &indexOf(llvm::StringRef Root);
  std::optional<std::string>
  findDirOf(llvm::StringRef Name, llvm::StringRef File, llvm::StringRef Root);

  llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> Files =
      llvm::vfs::getRealFileSystem();
  std::vector<std::string> Unlisted;
  llvm::StringMap<std::vector<Include>> Includes;
  llvm::StringMap<Index> Indexes;
};

/// Adds to each of \p Commands the include folders below \p Root that it lacks
/// if the sources are those of \p Files. That may have files which the disk
/// does not, all of them among \p Unlisted.
void addMissingIncludeFolders(
    llvm::ArrayRef<tooling::CompileCommand *> Commands, llvm::StringRef Root,
    llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> Files,
    llvm::ArrayRef<std::string> Unlisted);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_COMPILATION_INCLUDEGUESSER_H
