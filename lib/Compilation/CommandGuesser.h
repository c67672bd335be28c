//===- CommandGuesser.h - Commands for a file that no database lists ------===//

#ifndef CUDA_LAUNCH_COMPILATION_COMMANDGUESSER_H
#define CUDA_LAUNCH_COMPILATION_COMMANDGUESSER_H

#include "Compilation/CommandBuilder.h"
#include "Compilation/Guesswork.h"
#include "Compilation/IncludeGuesser.h"
#include "Compilation/InstalledHeaders.h"
#include "llvm/Support/Error.h"

namespace clang::cuda_launch {

struct GuessedCommand {
  tooling::CompileCommand Command;
  Guesswork Basis;
};

/// Completes what is known of a file's flags from its text, its project and the
/// Python environments. It parses nothing: where that leaves a doubt, it lists
/// the other commands to try.
class CommandGuesser {
public:
  /// Headers are sought below \p Root, or only nearby if it is empty.
  llvm::Expected<GuessedCommand> guess(const CommandInput &Input,
                                       llvm::StringRef Root,
                                       CommandBuilder &Builder);

private:
  IncludeGuesser Includes;
  InstalledHeaders Installed;
};

/// Defines in the guessed command \p To the macros that turn on CUDA in \p
/// From. The files of one program must agree on them, or their structs would
/// differ.
void shareCudaSwitches(const tooling::CompileCommand &From,
                       tooling::CompileCommand &To);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_COMPILATION_COMMANDGUESSER_H
