//===- CommandArguments.h - The editor's settings, for the command --------===//
//
// The command finds the project and reads `.clang-tidy` by itself. These
// arguments tell it what only clangd's own settings say.
//
//===----------------------------------------------------------------------===//

#ifndef CUDA_LAUNCH_CLANGD_COMMANDARGUMENTS_H
#define CUDA_LAUNCH_CLANGD_COMMANDARGUMENTS_H

#include "clang-tidy/ClangTidyOptions.h"
#include "clang/Tooling/CompilationDatabase.h"
#include "llvm/ADT/ArrayRef.h"
#include <string>
#include <vector>

namespace clang::cuda_launch {

using Arguments = std::vector<std::string>;

/// How clangd parses a file. An answer holds while these stay the same.
struct Settings {
  Arguments CompileCommand;
  /// What makes the command parse and check the file likewise.
  Arguments ForCommand;

  bool operator==(const Settings &Other) const {
    return CompileCommand == Other.CompileCommand &&
           ForCommand == Other.ForCommand;
  }
};

/// Those of the compile command that this thread made last. clangd gives each
/// open file a thread, which makes its command and then parses it.
Settings &settingsOfThisThread();

/// Names the database from which clangd took \p Command, where that shows.
Arguments databaseArguments(const tooling::CompileCommand &Command);

/// Passes on the flags that `.clangd` added to make \p After of \p Before.
Arguments flagArguments(llvm::ArrayRef<std::string> Before,
                        llvm::ArrayRef<std::string> After);

/// Turns on just \p Checks, with those of \p Options that `.clangd` has set.
Arguments checkArguments(llvm::ArrayRef<std::string> Checks,
                         const tidy::ClangTidyOptions &Options);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_CLANGD_COMMANDARGUMENTS_H
