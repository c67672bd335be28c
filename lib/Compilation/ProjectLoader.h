//===- ProjectLoader.h - From paths to commands that Clang can parse ------===//

#ifndef CUDA_LAUNCH_COMPILATION_PROJECTLOADER_H
#define CUDA_LAUNCH_COMPILATION_PROJECTLOADER_H

#include "Compilation/CommandBuilder.h"
#include "Compilation/CommandGuesser.h"
#include "Compilation/Database.h"
#include "Compilation/Project.h"
#include <map>
#include <set>

namespace clang::cuda_launch {

/// "a.cu", or "a.cu and 2 more".
std::string nameFirstOf(const std::set<std::string> &Files);

/// How a source takes part in the build.
struct BuildFacts {
  /// The ways to parse it, best first.
  std::vector<tooling::CompileCommand> Commands;
  /// If the last of those is a guess: what it rests on.
  std::optional<Guesswork> Guessed;
  /// To try if none of them parses.
  std::vector<tooling::CompileCommand> Retries;
  /// The CMake targets that it is compiled for.
  std::vector<std::string> Targets;
  /// Whether a database has a command for it, in any language.
  bool IsListed = false;
  /// Whether a database lists C or C++ files, and not this one.
  bool IsLeftOut = false;
};

/// Finds the database for each path, and keeps what it has read and guessed.
class ProjectLoader {
public:
  static llvm::Expected<ProjectLoader> create(const ProjectRequest &Request);

  explicit ProjectLoader(CommandBuilder Builder)
      : Builder(std::move(Builder)) {}

  /// Uses this database for all paths, in place of looking for one.
  llvm::Error chooseDatabase(llvm::StringRef BuildDir);
  llvm::Error addPath(llvm::StringRef Path);
  llvm::Error addNamedFile(llvm::StringRef Path);
  llvm::Error addChosenDatabase();
  llvm::Error addCommand(llvm::ArrayRef<std::string> CommandLine);
  Project finish();

  /// Whether the database compiles \p Path as CUDA or, if it has no command for
  /// it, whether its name or a launch says so.
  llvm::Expected<bool> isCuda(llvm::StringRef Path);

  /// For a \p File that is not itself to be linted.
  BuildFacts describe(llvm::StringRef File);

private:
  llvm::Expected<const Database *> open(llvm::StringRef Path);
  llvm::Expected<const Database *> databaseFor(llvm::StringRef Path,
                                               llvm::StringRef Directory);
  llvm::Error addDirectory(llvm::StringRef Directory);
  llvm::Error addEntriesBelow(llvm::StringRef Directory, const Database &Known);
  llvm::Error addFile(llvm::StringRef Path, const Database *Known);
  /// With \p OwnFlags, the entry lends only its toolkit and its targets.
  llvm::Error
  borrowEntry(const DatabaseEntry &Entry, CommandInput Input,
              const std::optional<std::vector<std::string>> &OwnFlags = {});
  llvm::Error addEntry(const DatabaseEntry &Entry, CommandInput Input);
  /// False if the entry cannot be read, which is recorded.
  bool readEntry(const DatabaseEntry &Entry, CommandInput &Input);
  llvm::Error add(CommandInput Input);
  llvm::Error addGuess(CommandInput Input);
  std::string rootOf(llvm::StringRef File);
  llvm::Error addHostFile(llvm::StringRef File, const Database *Known);

  CommandBuilder Builder;
  CommandGuesser Guesser;
  std::vector<std::string> NamedFolders;
  std::optional<bool> IsWorkingDirAProject;
  std::map<std::string, Database, std::less<>> Databases;
  const Database *Chosen = nullptr;
  std::set<std::string> NamedFiles;
  Project Result;
};

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_COMPILATION_PROJECTLOADER_H
