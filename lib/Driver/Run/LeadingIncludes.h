//===- LeadingIncludes.h - What can be precompiled for a file -------------===//

#ifndef CUDA_LAUNCH_DRIVER_RUN_LEADINGINCLUDES_H
#define CUDA_LAUNCH_DRIVER_RUN_LEADINGINCLUDES_H

#include "Driver/Run/HeaderFlags.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/VirtualFileSystem.h"
#include <string>
#include <vector>

namespace clang::cuda_launch {

/// Includes that may be made before a file without changing its meaning: the
/// file makes the same ones first, and repeating them does nothing.
struct Prefix {
  /// The `#include` directives.
  std::string Source;
  /// The real paths of the files that are still being read where the prefix
  /// ends, and their guard macros. The prefix is of no use if it turns out to
  /// include one of these files or to test one of these macros.
  std::vector<std::string> OpenFiles;
  std::vector<std::string> OpenGuards;
  /// Whether it ends with the file's last header of a large library, such as
  /// PyTorch. Those take seconds to parse, and hardly ever change.
  bool EndsLibraries = false;
};

struct PrefixPlan {
  /// Each holds the one before it. The first is empty.
  std::vector<Prefix> Prefixes = {{}};
  /// The size of the file and of the project headers that it starts with.
  uint64_t Bytes = 0;
};

/// Reads the first lines of files, without preprocessing them.
class IncludeScanner {
public:
  explicit IncludeScanner(llvm::vfs::FileSystem &Files) : Files(Files) {}

  /// The system headers \p InPrelude are left out, since it does not matter
  /// whether or where a file includes them again.
  PrefixPlan plan(llvm::StringRef File, const HeaderFlags &Flags,
                  const llvm::StringSet<> &InPrelude);

private:
  class Walk;

  struct Include {
    std::string Name;
    bool IsAngled;
  };

  /// How a file starts.
  struct Head {
    bool IsGuarded = false;
    /// Empty if the guard is `#pragma once`.
    std::string GuardMacro;
    /// The includes before anything else.
    std::vector<Include> Includes;
    uint64_t Bytes = 0;
  };

  const Head &headOf(llvm::StringRef File);

  llvm::vfs::FileSystem &Files;
  llvm::StringMap<Head> Heads;
};

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_DRIVER_RUN_LEADINGINCLUDES_H
