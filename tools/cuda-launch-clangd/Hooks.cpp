//===- Hooks.cpp - Where clangd's behaviour is extended -------------------===//
//
// clangd has no interface for these, so its calls of some functions are sent
// here.
//
//===----------------------------------------------------------------------===//

#include "CommandArguments.h"
#include "Compilation/EditorCommands.h"
#include "Log.h"
#include "OpenFiles.h"
#include "Support/CheckList.h"
#include "Support/Wrap.h"
#include "Transport.h"
#include "clang-tidy/ClangTidyOptions.h"
#include "llvm/ADT/FunctionExtras.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/raw_ostream.h"
#include <cstdio>

using namespace llvm;

namespace clang::cuda_launch {

using TidyProvider =
    unique_function<void(tidy::ClangTidyOptions &, StringRef File) const>;

WRAP(COMMAND_MANGLER, adjustCommand, adjustCommandInClangd,
     (const void *Mangler, tooling::CompileCommand &Command, StringRef File)
         ->void);
WRAP(IS_FAST_TIDY_CHECK, isFastCheck, isFastCheckInClangd,
     (StringRef Check)->std::optional<bool>);
WRAP(DISABLE_UNUSABLE_CHECKS, finishChecks, finishChecksInClangd,
     (ArrayRef<std::string> Unusable)->TidyProvider);
WRAP(
    TRANSFER_COMMAND, lendCommand, lendCommandInClangd,
    (tooling::CompileCommand Command, StringRef File)->tooling::CompileCommand);
WRAP(ADD_DOCUMENT, setDocument, setDocumentInClangd,
     (void *Server, StringRef File, StringRef Text, StringRef Version,
      int WantDiagnostics, bool ForceRebuild)
         ->void);
WRAP(REMOVE_DOCUMENT, closeDocument, closeDocumentInClangd,
     (void *Server, StringRef File)->void);
WRAP(NEW_JSON_TRANSPORT, connect, connectInClangd,
     (std::FILE * In, raw_ostream &Out, raw_ostream *Mirror, bool Pretty,
      int Style)
         ->std::unique_ptr<clangd::Transport>);

/// clangd parses a file again when any part of its command changes, but keeps
/// the preamble if only the output does. Forcing a rebuild would discard it.
static void markRevision(tooling::CompileCommand &Command, StringRef File) {
  Command.Output = std::to_string(OpenFiles::instance().revisionOf(File));
}

/// Every command passes through here, just before `.clangd` edits it.
void adjustCommand(const void *Mangler, tooling::CompileCommand &Command,
                   StringRef File) {
  // Never destroyed, since clangd's threads may outlive main.
  static auto *Commands = new EditorCommands;
  Arguments Build = databaseArguments(Command);
  if (Error Failure = Commands->translate(Command, File))
    logProblem("cannot translate the command for " + File + ": " +
               toString(std::move(Failure)));
  const Arguments Translated = Command.CommandLine;
  adjustCommandInClangd(Mangler, Command, File);
  append_range(Build, flagArguments(Translated, Command.CommandLine));
  settingsOfThisThread() = {Command.CommandLine, std::move(Build)};
  markRevision(Command, File);
}

/// A header takes the command of an open source that includes it.
tooling::CompileCommand lendCommand(tooling::CompileCommand Command,
                                    StringRef File) {
  Command = lendCommandInClangd(std::move(Command), File);
  markRevision(Command, File);
  return Command;
}

/// By default clangd runs only the checks in its own list of fast ones.
std::optional<bool> isFastCheck(StringRef Check) {
  if (Check.starts_with(CheckPrefix))
    return true;
  return isFastCheckInClangd(Check);
}

/// Comes after `.clang-tidy` and `.clangd` have had their say.
TidyProvider finishChecks(ArrayRef<std::string> Unusable) {
  return [Finish = finishChecksInClangd(Unusable)](
             tidy::ClangTidyOptions &Options, StringRef File) {
    Options.Checks = withOurChecks(Options.Checks.value_or(""));
    Finish(Options, File);
  };
}

/// Has the whole text, where the editor's message may have only a change.
void setDocument(void *Server, StringRef File, StringRef Text,
                 StringRef Version, int WantDiagnostics, bool ForceRebuild) {
  OpenFiles::instance().setText(File, Text);
  setDocumentInClangd(Server, File, Text, Version, WantDiagnostics,
                      ForceRebuild);
}

void closeDocument(void *Server, StringRef File) {
  OpenFiles::instance().close(File);
  closeDocumentInClangd(Server, File);
}

std::unique_ptr<clangd::Transport> connect(std::FILE *In, raw_ostream &Out,
                                           raw_ostream *Mirror, bool Pretty,
                                           int Style) {
  return withBackgroundRuns(connectInClangd(In, Out, Mirror, Pretty, Style));
}

} // namespace clang::cuda_launch
