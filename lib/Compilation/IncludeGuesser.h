//===- IncludeGuesser.h - Include folders for a file without a command ----===//

#ifndef CUDA_LAUNCH_COMPILATION_INCLUDEGUESSER_H
#define CUDA_LAUNCH_COMPILATION_INCLUDEGUESSER_H

#include "Compilation/Guesswork.h"
#include "Compilation/SourceScanner.h"
#include "clang/Tooling/CompilationDatabase.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/VirtualFileSystem.h"
#include <string>
#include <vector>

namespace clang::cuda_launch {

/// The folders above \p File that are part of its project, nearest first: up to
/// \p Root, and at least a few unless that is a checkout.
llvm::SmallVector<llvm::StringRef> foldersAbove(llvm::StringRef File,
                                                llvm::StringRef Root);

struct IncludeQuery {
  /// Names the file, and the folders that are known.
  const tooling::CompileCommand &Command;
  /// Headers are sought near the file, and below this unless it is empty.
  llvm::StringRef Root;
  /// Whether a header will come from a folder that the command lacks as yet.
  llvm::function_ref<bool(llvm::StringRef)> IsInstalled = nullptr;
};

struct IncludeGuess {
  /// These add the folders.
  std::vector<std::string> Flags;
  std::vector<GuessedHeader> Headers;
  /// The project's files that were reached.
  std::vector<std::string> Files;
  /// The names of the headers that the project and the command lack.
  std::vector<std::string> Missing;
  bool UsesPyTorch = false;
};

/// Follows a file's `#include` lines, and looks in its project for each header
/// that would not be found. Only folders that are needed are added, so that one
/// program's `common.h` does not hide another's.
class IncludeGuesser {
public:
  IncludeGuesser() = default;
  /// Reads \p Files, which has the files \p Unlisted besides those on disk.
  IncludeGuesser(llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> Files,
                 llvm::ArrayRef<std::string> Unlisted)
      : Scanner(std::move(Files)), Unlisted(Unlisted) {}

  /// \p Choices says which candidate to take for each of the first guessed
  /// headers. The others get their likeliest.
  IncludeGuess guess(const IncludeQuery &Query,
                     llvm::ArrayRef<size_t> Choices = {});
  /// The guesses that differ from the \p First, in the fewest headers first.
  std::vector<IncludeGuess> guessAgain(const IncludeQuery &Query,
                                       const IncludeGuess &First);

  SourceScanner &scanner() { return Scanner; }

private:
  /// The paths of a tree's files, by file name.
  using Index = llvm::StringMap<std::vector<std::string>>;

  const Index &indexOf(llvm::StringRef Root);
  std::vector<std::string> foldersWith(llvm::StringRef Name,
                                       llvm::StringRef Includer,
                                       const IncludeQuery &Query);

  SourceScanner Scanner;
  std::vector<std::string> Unlisted;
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
