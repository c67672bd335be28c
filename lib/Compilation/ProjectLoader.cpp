//===- ProjectLoader.cpp - From paths to commands that Clang can parse ----===//

#include "Compilation/ProjectLoader.h"
#include "Compilation/CommandBuilder.h"
#include "Compilation/CommandParser.h"
#include "Compilation/CudaSources.h"
#include "Compilation/Database.h"
#include "Compilation/FileKinds.h"
#include "Support/Files.h"
#include "Support/Git.h"
#include "Support/Paths.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/VirtualFileSystem.h"
#include <map>

using namespace llvm;

namespace clang::cuda_launch {

static bool hasEntryBelow(const Database &Known, StringRef Path) {
  return any_of(Known.entries(), [&](const DatabaseEntry &Entry) {
    return Entry.Exists && Entry.isBelow(Path);
  });
}

/// "a.cu", or "a.cu and 2 more".
static std::string nameFirstOf(const std::set<std::string> &Files) {
  if (Files.size() == 1)
    return *Files.begin();
  return (*Files.begin() + " and " + Twine(Files.size() - 1) + " more").str();
}

Expected<ProjectLoader> ProjectLoader::create(const ProjectRequest &Request) {
  Expected<CommandBuilder> Builder = CommandBuilder::create(Request.Flags);
  if (!Builder)
    return Builder.takeError();
  ProjectLoader Loader(std::move(*Builder));
  if (!Request.BuildDir.empty())
    if (Error Failure = Loader.chooseDatabase(Request.BuildDir))
      return Failure;
  return Loader;
}

Expected<const Database *> ProjectLoader::open(StringRef Path) {
  if (auto Known = Databases.find(Path); Known != Databases.end())
    return &Known->second;
  Expected<Database> Read = Database::read(Path);
  if (!Read)
    return Read.takeError();
  return &Databases.emplace(Path, std::move(*Read)).first->second;
}

Error ProjectLoader::chooseDatabase(StringRef BuildDir) {
  Expected<std::string> Path = existingPath(BuildDir);
  if (!Path)
    return Path.takeError();
  if (sys::fs::is_directory(*Path))
    *Path = resolvePath(*Path, DatabaseName);
  if (!sys::fs::exists(*Path))
    return fileError(BuildDir, "holds no " + DatabaseName +
                                   "; CMake writes one with "
                                   "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON");
  return open(*Path).moveInto(Chosen);
}

/// The first database that names \p Path or something below it. Failing that,
/// the first that has CUDA files beside it, whose flags can be borrowed.
Expected<const Database *> ProjectLoader::databaseFor(StringRef Path,
                                                      StringRef Directory) {
  if (Chosen)
    return Chosen;
  const Database *Related = nullptr;
  for (const auto &[Owner, Candidate] : findDatabases(Directory)) {
    Expected<const Database *> Known = open(Candidate);
    if (!Known || hasEntryBelow(**Known, Path))
      return Known;
    if (!Related && hasEntryBelow(**Known, Owner))
      Related = *Known;
  }
  return Related;
}

Error ProjectLoader::addPath(StringRef Path) {
  Expected<std::string> Real = existingPath(Path);
  if (!Real)
    return Real.takeError();
  if (sys::fs::is_directory(*Real))
    return addDirectory(*Real);
  if (!sys::fs::is_regular_file(*Real))
    return fileError(Path, "is not a regular file");
  NamedFiles.insert(*Real);
  return addNamedFile(resolvePath(Builder.workingDir(), Path));
}

Error ProjectLoader::addNamedFile(StringRef Path) {
  std::string File = canonicalPath(Path);
  Expected<const Database *> Known =
      databaseFor(File, sys::path::parent_path(File));
  if (!Known)
    return Known.takeError();
  return addFile(Path, *Known, repositoryAbove(File).value_or(""));
}

Error ProjectLoader::addChosenDatabase() {
  for (const DatabaseEntry &Entry : Chosen->hostEntries())
    if (Chosen->entriesFor(Entry.File).empty() &&
        needsAnalysis(Entry.File, Result.Skipped))
      if (Error Failure = addNamedFile(Entry.SpelledFile))
        return Failure;
  return addEntriesBelow("/", *Chosen);
}

Error ProjectLoader::addDirectory(StringRef Directory) {
  const Database *Known = nullptr;
  if (Error Failure = databaseFor(Directory, Directory).moveInto(Known))
    return Failure;
  std::vector<std::string> Built;
  if (Known)
    for (const DatabaseEntry &Entry : Known->entries())
      if (Entry.Exists && Entry.isBelow(Directory))
        Built.push_back(Entry.File);

  const CudaSources Found = findCudaSources(Directory, Built);
  append_range(Result.Skipped, Found.Skipped);
  for (StringRef File :
       concat<const std::string>(Found.LoneHeaders, Found.Included))
    Result.Headers.push_back(canonicalPath(File));
  const std::string Root = repositoryAbove(Directory).value_or(Directory.str());
  for (StringRef File :
       concat<const std::string>(Found.Sources, Found.LoneHeaders))
    if (Error Failure = addFile(File, Known, Root))
      return Failure;
  if (Built.empty())
    return Error::success();

  std::set<std::string> NotBuilt;
  for (const std::string &File : Found.Sources)
    if (Known->hostEntriesFor(canonicalPath(File)).empty())
      NotBuilt.insert(File);
  if (!NotBuilt.empty())
    Result.Remarks.push_back("guessed the flags of " + nameFirstOf(NotBuilt) +
                             ": not in " + Known->path().str() +
                             "; with -p and no path, only its files are taken");
  return addEntriesBelow(Directory, *Known);
}

Error ProjectLoader::addEntriesBelow(StringRef Directory,
                                     const Database &Known) {
  std::set<std::string> Gone;
  for (const DatabaseEntry &Entry : Known.entries()) {
    if (!Entry.isBelow(Directory))
      continue;
    if (!Entry.Exists)
      Gone.insert(Entry.File);
    else if (Error Failure = addEntry(Entry, {Entry.SpelledFile}))
      return Failure;
  }
  if (!Gone.empty())
    Result.Remarks.push_back("skipped " + nameFirstOf(Gone) +
                             ": gone, but in " + Known.path().str());
  Result.Databases.push_back(Known.path().str());
  return Error::success();
}

/// The flags with which a host compiler builds \p File, for parsing it as CUDA.
static std::optional<std::vector<std::string>> hostFlags(const Database &Known,
                                                         StringRef File) {
  for (const DatabaseEntry &Entry : Known.hostEntriesFor(File))
    if (std::optional<Invocation> Compiled = expectedToOptional(parseCommand(
            Entry.CommandLine, Entry.Directory, *vfs::getRealFileSystem())))
      return std::move(Compiled->Flags);
  return std::nullopt;
}

Error ProjectLoader::addFile(StringRef Path, const Database *Known,
                             StringRef Root) {
  const std::string File = canonicalPath(Path);
  const std::optional<std::vector<std::string>> OwnFlags =
      Known ? hostFlags(*Known, File) : std::nullopt;
  CommandInput Guessed{Path.str()};
  Guessed.GuessBelow = Root.str();
  if (!Known || Known->entries().empty()) {
    // Nothing says which of nvcc's extensions the file needs, so all are on.
    Guessed.Compiled.Flags = {"-fgpu-rdc", "-D__CUDACC_EXTENDED_LAMBDA__",
                              "-D__CUDACC_RELAXED_CONSTEXPR__"};
    if (OwnFlags)
      append_range(Guessed.Compiled.Flags, *OwnFlags);

    return add(std::move(Guessed));
  }

  Result.Databases.push_back(Known->path().str());
  ArrayRef<DatabaseEntry> Entries = Known->entriesFor(File);
  if (Entries.empty())
    return addEntry(*Known->nearest(File), std::move(Guessed), OwnFlags);
  for (const DatabaseEntry &Entry : Entries)
    if (Error Failure = addEntry(Entry, {Entry.SpelledFile}))
      return Failure;
  return Error::success();
}

Error ProjectLoader::addEntry(
    const DatabaseEntry &Entry, CommandInput Input,
    const std::optional<std::vector<std::string>> &OwnFlags) {
  Input.Directory = Entry.Directory;
  if (Error Failure = parseCommand(Entry.CommandLine, Entry.Directory,
                                   *vfs::getRealFileSystem())
                          .moveInto(Input.Compiled)) {
    Result.Unreadable.emplace_back(canonicalPath(Input.Path),
                                   toString(std::move(Failure)));
    return Error::success();
  }
  if (OwnFlags)
    Input.Compiled.Flags = *OwnFlags;
  return add(std::move(Input));
}

Error ProjectLoader::addCommand(ArrayRef<std::string> CommandLine) {
  const std::string &Directory = Builder.workingDir();
  Expected<Invocation> Compiled =
      parseCommand(CommandLine, Directory, *vfs::getRealFileSystem());
  if (!Compiled || Compiled->CompilesNothing)
    return Compiled.takeError();
  for (StringRef Input : Compiled->Inputs) {
    if (!Compiled->treatsAsCuda(Input))
      continue;
    if (Error Failure = existingPath(Input).takeError())
      return Failure;
    if (Error Failure =
            add({resolvePath(Directory, Input), *Compiled, Directory}))
      return Failure;
  }
  return Error::success();
}

Error ProjectLoader::add(CommandInput Input) {
  append_range(Result.OptionsFiles, Input.Compiled.OptionsFiles);
  Expected<tooling::CompileCommand> Command = Builder.build(std::move(Input));
  if (Command)
    Result.Commands.push_back(std::move(*Command));
  return Command.takeError();
}

/// In its own language, with its own flags or else those of a neighbour.
Error ProjectLoader::addHostFile(StringRef File, const Database *Known) {
  CommandInput Input{File.str()};
  Input.IsHostCode = true;
  if (Known && !Known->hostEntriesFor(File).empty())
    return addEntry(Known->hostEntriesFor(File).front(), std::move(Input));
  Input.GuessBelow = repositoryAbove(File).value_or("");
  if (const DatabaseEntry *Nearest = Known ? Known->nearest(File) : nullptr)
    return addEntry(*Nearest, std::move(Input));
  return add(std::move(Input));
}

BuildFacts ProjectLoader::describe(StringRef File) {
  const Database *Known =
      expectedToOptional(databaseFor(File, sys::path::parent_path(File)))
          .value_or(nullptr);
  // Either language may be wrong where no database tells, so both are offered.
  if (!isCudaSource(File) && !(Known && !Known->entriesFor(File).empty()))
    consumeError(addHostFile(File, Known));
  consumeError(addFile(File, Known, repositoryAbove(File).value_or("")));
  BuildFacts Facts;
  Facts.Commands = std::exchange(Result, {}).Commands;
  if (!Known)
    return Facts;

  auto Entries = concat<const DatabaseEntry>(Known->entriesFor(File),
                                             Known->hostEntriesFor(File));
  Facts.IsLeftOut =
      Entries.begin() == Entries.end() && !Known->hostEntries().empty();
  // CMake keeps the objects of each target in CMakeFiles/NAME.dir.
  for (const DatabaseEntry &Entry : Entries)
    for (StringRef Word : Entry.CommandLine)
      if (StringRef Rest = Word.split("CMakeFiles/").second;
          Rest.contains(".dir/"))
        Facts.Targets.emplace_back(Rest.split(".dir/").first);
  return Facts;
}

Project ProjectLoader::finish() {
  using tooling::CompileCommand;
  sort(Result.Commands, [](const CompileCommand &A, const CompileCommand &B) {
    return std::tie(A.Filename, A.CommandLine, A.Directory) <
           std::tie(B.Filename, B.CommandLine, B.Directory);
  });
  Result.Commands.erase(
      unique(Result.Commands,
             [](const CompileCommand &A, const CompileCommand &B) {
               return A.CommandLine == B.CommandLine;
             }),
      Result.Commands.end());
  for (std::vector<std::string> *List :
       {&Result.Databases, &Result.OptionsFiles, &Result.Remarks,
        &Result.Headers}) {
    sort(*List);
    List->erase(unique(*List), List->end());
  }
  erase_if(Result.Headers,
           [&](const std::string &File) { return NamedFiles.count(File); });

  return std::move(Result);
}

} // namespace clang::cuda_launch
