//===- ProjectLoader.h - From paths to commands that Clang can parse ------===//

#ifndef CUDA_LAUNCH_COMPILATION_PROJECTLOADER_H
#define CUDA_LAUNCH_COMPILATION_PROJECTLOADER_H

#include "Compilation/CommandBuilder.h"
#include "Compilation/Database.h"
#include "Compilation/Project.h"
#include <map>
#include <set>

namespace clang::cuda_launch {

/// How a source takes part in the build.
struct BuildFacts {
  /// The ways to parse it, best first.
  std::vector<tooling::CompileCommand> Commands;
  /// The CMake targets that it is compiled for.
  std::vector<std::string> Targets;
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

  /// For a \p File that is not itself to be linted.
  BuildFacts describe(llvm::StringRef File);

private:
  llvm::Expected<const Database *> open(llvm::StringRef Path);
  llvm::Expected<const Database *> databaseFor(llvm::StringRef Path,
                                               llvm::StringRef Directory);
  llvm::Error addDirectory(llvm::StringRef Directory);
  llvm::Error addEntriesBelow(llvm::StringRef Directory, const Database &Known);
  llvm::Error addFile(llvm::StringRef Path, const Database *Known,
                      llvm::StringRef Root);
  /// With \p OwnFlags, the entry lends only its toolkit and its targets.
  llvm::Error
  addEntry(const DatabaseEntry &Entry, CommandInput Input,
           const std::optional<std::vector<std::string>> &OwnFlags = {});
  llvm::Error add(CommandInput Input);
  llvm::Error addHostFile(llvm::StringRef File, const Database *Known);

  CommandBuilder Builder;
  std::map<std::string, Database, std::less<>> Databases;
  const Database *Chosen = nullptr;
  std::set<std::string> NamedFiles;
  Project Result;
};

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_COMPILATION_PROJECTLOADER_H
