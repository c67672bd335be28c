//===- EditorCommands.cpp - Commands for the files open in an editor ------===//

#include "Compilation/EditorCommands.h"
#include "Compilation/CommandBuilder.h"
#include "Compilation/CommandParser.h"
#include "Compilation/Database.h"
#include "Compilation/FlagsFile.h"
#include "Compilation/LoadProject.h"
#include "Support/Paths.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/VirtualFileSystem.h"

using namespace llvm;

namespace clang::cuda_launch {

EditorCommands::EditorCommands() = default;
EditorCommands::~EditorCommands() = default;

static bool hasCudaExtension(StringRef File) {
  return File.ends_with(".cu") || File.ends_with(".cuh");
}

/// Keeps the editor's name for the file, by which clangd finds unsaved text.
static void adopt(tooling::CompileCommand &Command,
                  const tooling::CompileCommand &Translated, StringRef File) {
  Command.Directory = Translated.Directory;
  Command.CommandLine = Translated.CommandLine;
  Command.CommandLine.back() = Command.Filename = File.str();
}

Error EditorCommands::translate(tooling::CompileCommand &Command,
                                StringRef File) {
  // clangd takes a file of flags for a whole command, and names this program in
  // it. As a guess, a header's gives way to that of a source that includes it.
  if (!Command.CommandLine.empty() &&
      sys::path::filename(Command.CommandLine.front()) == "clang-tool")
    Command.Heuristic = FlagsFileName;
  if (Command.Heuristic.empty())
    return translateExact(Command, File);
  // A borrowed command has the heuristic "inferred from FILE".
  if (hasCudaExtension(File) || hasCudaExtension(Command.Heuristic))
    return replaceGuess(Command, File);
  return Error::success();
}

Error EditorCommands::translateExact(tooling::CompileCommand &Command,
                                     StringRef File) {
  Expected<Invocation> Compiled = parseCommand(
      Command.CommandLine, Command.Directory, *vfs::getRealFileSystem());
  if (!Compiled)
    return Compiled.takeError();
  if (!Compiled->LanguageIsCuda.value_or(hasCudaExtension(File)))
    return Error::success();

  std::lock_guard Lock(Mutex);
  if (!Builder) {
    Expected<CommandBuilder> Made = CommandBuilder::create({});
    if (!Made)
      return Made.takeError();
    Builder = std::make_unique<CommandBuilder>(std::move(*Made));
  }
  Expected<tooling::CompileCommand> Translated =
      Builder->build({File.str(), std::move(*Compiled), Command.Directory});
  if (Translated)
    adopt(Command, *Translated, File);
  return Translated.takeError();
}

/// The database that a borrowed command came from. It may be one that only
/// clangd's settings name, but commands run in or below its folder.
static std::string lenderOf(const tooling::CompileCommand &Command) {
  if (!StringRef(Command.Heuristic).starts_with("inferred from"))
    return "";
  for (StringRef Dir = Command.Directory; !Dir.empty();
       Dir = sys::path::parent_path(Dir))
    if (std::string Path = resolvePath(Dir, DatabaseName);
        sys::fs::exists(Path))
      return Path;
  return "";
}

static auto stampsOf(ArrayRef<std::string> Paths) {
  std::map<std::string, sys::TimePoint<>> Stamps;
  for (const std::string &Path : Paths)
    if (sys::fs::file_status Status; !sys::fs::status(Path, Status))
      Stamps[Path] = Status.getLastModificationTime();
  return Stamps;
}

/// clangd guesses by reading nvcc's options as Clang's, which loses some.
Error EditorCommands::replaceGuess(tooling::CompileCommand &Command,
                                   StringRef File) {
  std::vector<FoundDatabase> Nearby =
      findDatabases(sys::path::parent_path(File));
  // clangd also borrows from databases that know nothing of CUDA.
  std::string Lender = Nearby.empty() || hasCudaExtension(Command.Heuristic)
                           ? lenderOf(Command)
                           : "";
  std::vector<std::string> Basis = {File.str(), Lender,
                                    findFlagsFile(File).value_or("")};
  for (const FoundDatabase &Found : Nearby)
    Basis.push_back(Found.Path);

  std::lock_guard Lock(Mutex);
  Guess &Known = Guesses[File];
  auto Stamps = stampsOf(Basis);
  Stamps.merge(stampsOf(Known.Loaded.OptionsFiles));
  if (Known.Loaded.Commands.empty() || Known.Stamps != Stamps) {
    if (Error Failure = loadFile(File, Lender).moveInto(Known.Loaded))
      return Failure;
    Stamps.merge(stampsOf(Known.Loaded.OptionsFiles));
    Known.Stamps = std::move(Stamps);
  }
  adopt(Command, Known.Loaded.Commands.front(), File);
  // clangd lends an open source's command to its headers, unless it is a guess.
  if (File.ends_with(".cu"))
    Command.Heuristic.clear();
  return Error::success();
}

} // namespace clang::cuda_launch
