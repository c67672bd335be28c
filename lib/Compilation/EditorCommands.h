//===- EditorCommands.h - Commands for the files open in an editor --------===//

#ifndef CUDA_LAUNCH_COMPILATION_EDITORCOMMANDS_H
#define CUDA_LAUNCH_COMPILATION_EDITORCOMMANDS_H

#include "Compilation/Project.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/Chrono.h"
#include "llvm/Support/Error.h"
#include <map>
#include <memory>
#include <mutex>

namespace clang::cuda_launch {

class CommandBuilder;

/// Translates the commands that clangd comes up with. It asks on every edit and
/// from several threads, so this is cheap and thread-safe.
class EditorCommands {
public:
  EditorCommands();
  ~EditorCommands();

  /// Replaces \p Command with the one that the driver would use, if \p File is
  /// CUDA. The file need not have been saved yet.
  llvm::Error translate(tooling::CompileCommand &Command, llvm::StringRef File);

private:
  struct Guess {
    Project Loaded;
    /// The files that it rests on, and when each was last written.
    std::map<std::string, llvm::sys::TimePoint<>> Stamps;
  };

  llvm::Error translateExact(tooling::CompileCommand &Command,
                             llvm::StringRef File);
  llvm::Error replaceGuess(tooling::CompileCommand &Command,
                           llvm::StringRef File);

  std::mutex Mutex;
  std::unique_ptr<CommandBuilder> Builder;
  llvm::StringMap<Guess> Guesses;
};

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_COMPILATION_EDITORCOMMANDS_H
