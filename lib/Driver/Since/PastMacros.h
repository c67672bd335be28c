//===- PastMacros.h - A command's macros as they were at a commit ---------===//

#ifndef CUDA_LAUNCH_DRIVER_SINCE_PASTMACROS_H
#define CUDA_LAUNCH_DRIVER_SINCE_PASTMACROS_H

#include "Driver/Since/CommitFileSystem.h"
#include <string>
#include <vector>

namespace clang::cuda_launch {

/// The build system cannot be run at an earlier commit, so the commands are
/// today's. This undoes the definitions that an edit of a build file brought.
class PastMacros {
public:
  explicit PastMacros(CommitFileSystem &Tree);

  /// Gives each `-D` of \p CommandLine the value that it had, or undefines it.
  void restore(std::vector<std::string> &CommandLine) const;

private:
  /// Each word of a file, with the words that follow it somewhere.
  using Successors = llvm::StringMap<std::vector<std::string>>;

  struct EditedFile {
    Successors Then;
    Successors Now;
  };

  static Successors successorsIn(llvm::StringRef Text);
  /// What stood for `NAME` or `NAME=VALUE`, if anything did.
  std::optional<std::string> formerly(llvm::StringRef Definition) const;

  std::vector<EditedFile> Edited;
};

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_DRIVER_SINCE_PASTMACROS_H
