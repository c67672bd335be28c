//===- ProjectLoader.cpp - From paths to commands that Clang can parse ----===//

#include "Compilation/ProjectLoader.h"
#include "Compilation/CommandBuilder.h"
#include "Compilation/CommandParser.h"
#include "Compilation/CudaSources.h"
#include "Compilation/Database.h"
#include "Compilation/FileKinds.h"
#include "Compilation/FlagsFile.h"
#include "Compilation/SourceTree.h"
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

std::string nameFirstOf(const std::set<std::string> &Files) {
  if (Files.size() == 1)
    return *Files.begin();
  return (*Files.begin() + " and " + Twine(Files.size() - 1) + " more").str();
}

static bool hasEntryBelow(const Database &Known, StringRef Path) {
  return any_of(Known.entries(), [&](const DatabaseEntry &Entry) {
    return Entry.Exists && Entry.isBelow(Path);
  });
}

Expected<ProjectLoader> ProjectLoader::create(const ProjectRequest &Request) {
  Expected<CommandBuilder> Builder =
      CommandBuilder::create(Request.Flags, Request.NeedsNvcc);
  if (!Builder)
    return Builder.takeError();
  ProjectLoader Loader(std::move(*Builder));
  for (StringRef Path : Request.Paths)
    if (sys::fs::is_directory(Path))
      Loader.NamedFolders.push_back(canonicalPath(Path));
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
  return addFile(Path, *Known);
}

Expected<bool> ProjectLoader::isCuda(StringRef Path) {
  const std::string File = canonicalPath(Path);
  Expected<const Database *> Known =
      databaseFor(File, sys::path::parent_path(File));
  if (!Known)
    return Known.takeError();
  if (*Known && !(*Known)->entriesFor(File).empty())
    return true;
  if (*Known && !(*Known)->hostEntriesFor(File).empty())
    return false;
  return looksLikeCuda(File);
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
  for (const auto &[File, Includer] : Found.Fragments) {
    Result.Headers.push_back(canonicalPath(File));
    Result.Fragments.emplace(canonicalPath(File), canonicalPath(Includer));
  }
  for (StringRef File :
       concat<const std::string>(Found.Sources, Found.LoneHeaders))
    if (Error Failure = addFile(File, Known))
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

Error ProjectLoader::addFile(StringRef Path, const Database *Known) {
  const std::string File = canonicalPath(Path);
  if ((!Known || Known->entriesFor(File).empty()) && launchesOnlyByDriver(File))
    return addHostFile(File, Known);
  const std::optional<std::vector<std::string>> OwnFlags =
      Known ? hostFlags(*Known, File) : std::nullopt;
  CommandInput Guessed{Path.str()};
  if (!Known || Known->entries().empty()) {
    // Nothing says which of nvcc's extensions the file needs, so all are on.
    Guessed.Compiled.Flags = {"-fgpu-rdc", "-D__CUDACC_EXTENDED_LAMBDA__",
                              "-D__CUDACC_RELAXED_CONSTEXPR__"};
    if (OwnFlags)
      append_range(Guessed.Compiled.Flags, *OwnFlags);
    return addGuess(std::move(Guessed));
  }

  Result.Databases.push_back(Known->path().str());
  ArrayRef<DatabaseEntry> Entries = Known->entriesFor(File);
  if (Entries.empty())
    return borrowEntry(*Known->nearest(File), std::move(Guessed), OwnFlags);
  for (const DatabaseEntry &Entry : Entries)
    if (Error Failure = addEntry(Entry, {Entry.SpelledFile}))
      return Failure;
  return Error::success();
}

bool ProjectLoader::readEntry(const DatabaseEntry &Entry, CommandInput &Input) {
  Input.Directory = Entry.Directory;
  Error Failure = parseCommand(Entry.CommandLine, Entry.Directory,
                               *vfs::getRealFileSystem())
                      .moveInto(Input.Compiled);
  if (!Failure)
    return true;
  Result.Unreadable.emplace_back(canonicalPath(Input.Path),
                                 toString(std::move(Failure)));
  return false;
}

Error ProjectLoader::addEntry(const DatabaseEntry &Entry, CommandInput Input) {
  return readEntry(Entry, Input) ? add(std::move(Input)) : Error::success();
}

Error ProjectLoader::borrowEntry(
    const DatabaseEntry &Entry, CommandInput Input,
    const std::optional<std::vector<std::string>> &OwnFlags) {
  if (!readEntry(Entry, Input))
    return Error::success();
  if (OwnFlags)
    Input.Compiled.Flags = *OwnFlags;
  return addGuess(std::move(Input));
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

/// The folder below which the headers of \p File are sought: its checkout, or
/// else the outermost of the named folders and the working directory.
std::string ProjectLoader::rootOf(StringRef File) {
  if (std::optional<std::string> Checkout = repositoryAbove(File))
    return *Checkout;
  StringRef Root;
  for (StringRef Folder : NamedFolders)
    if (folderContains(Folder, Root.empty() ? File : Root))
      Root = Folder;
  const StringRef Here = Builder.workingDir();
  if (Root == Here || !folderContains(Here, Root.empty() ? File : Root))
    return Root.str();
  if (!IsWorkingDirAProject)
    IsWorkingDirAProject = isProjectSized(Here);
  return (*IsWorkingDirAProject ? Here : Root).str();
}

Error ProjectLoader::addGuess(CommandInput Input) {
  const std::string File = canonicalPath(Input.Path);
  if (const std::optional<std::string> Flags = findFlagsFile(File))
    if (Error Failure = addFlagsFile(*Flags, Input.Compiled))
      return Failure;
  append_range(Result.OptionsFiles, Input.Compiled.OptionsFiles);
  Expected<GuessedCommand> Guess = Guesser.guess(Input, rootOf(File), Builder);
  if (!Guess)
    return Guess.takeError();
  Result.Commands.push_back(std::move(Guess->Command));
  Result.Guessed[File] = std::move(Guess->Basis);
  return Error::success();
}

/// In its own language, with its own flags or else those of a neighbour.
Error ProjectLoader::addHostFile(StringRef File, const Database *Known) {
  CommandInput Input{File.str()};
  Input.IsHostCode = true;
  if (Known && !Known->hostEntriesFor(File).empty())
    return addEntry(Known->hostEntriesFor(File).front(), std::move(Input));
  if (const DatabaseEntry *Nearest = Known ? Known->nearest(File) : nullptr)
    return borrowEntry(*Nearest, std::move(Input));
  return addGuess(std::move(Input));
}

BuildFacts ProjectLoader::describe(StringRef File) {
  const Database *Known =
      expectedToOptional(databaseFor(File, sys::path::parent_path(File)))
          .value_or(nullptr);
  BuildFacts Facts;
  const auto Collect = [&](Error Failure, bool IsWorthRetries) {
    consumeError(std::move(Failure));
    Project Added = std::exchange(Result, {});
    append_range(Facts.Commands, Added.Commands);
    for (Guesswork &Basis : make_second_range(Added.Guessed)) {
      if (!IsWorthRetries)
        Basis.Retries.clear();
      for (const Retry &Next : Basis.Retries)
        Facts.Retries.push_back(Next.Command);
      Facts.Guessed = std::move(Basis);
    }
  };
  // Either language may be wrong where no database tells, so both are offered.
  if (!isCudaSource(File) && !(Known && !Known->entriesFor(File).empty()))
    Collect(addHostFile(File, Known), /*IsWorthRetries=*/true);
  Collect(addFile(File, Known), isCudaFile(File, *vfs::getRealFileSystem()));
  if (!Known)
    return Facts;

  auto Entries = concat<const DatabaseEntry>(Known->entriesFor(File),
                                             Known->hostEntriesFor(File));
  Facts.IsListed = Entries.begin() != Entries.end();
  Facts.IsLeftOut = !Facts.IsListed && !Known->hostEntries().empty();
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
  for (const std::string &File : NamedFiles)
    Result.Fragments.erase(File);

  return std::move(Result);
}

} // namespace clang::cuda_launch
