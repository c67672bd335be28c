//===- Snapshot.cpp - The working tree as it was at a commit --------------===//

#include "Driver/Snapshot.h"
#include "Driver/LoadedFile.h"
#include "Support/Files.h"
#include "Support/Git.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace clang::cuda_launch {

Expected<std::string> findMergeBase(StringRef Repository, StringRef Revision) {
  Expected<std::string> Commit =
      runGit(Repository, {"rev-parse", "--verify", "--end-of-options",
                          (Revision + "^{commit}").str()});
  if (!Commit)
    return createStringError("no such commit, or not fetched (" +
                             toString(Commit.takeError()) + ")");
  const std::optional<std::string> Base = expectedToOptional(
      runGit(Repository, {"merge-base", StringRef(*Commit).trim(), "HEAD"}));
  if (!Base)
    return createStringError(
        "it has no common commit with HEAD; in a shallow clone, fetch the "
        "history with 'git fetch --unshallow'");
  return StringRef(*Base).trim().str();
}

Snapshot::Snapshot()
    : ProxyFileSystem(vfs::createPhysicalFileSystem().release()) {}

Expected<IntrusiveRefCntPtr<Snapshot>> Snapshot::create(StringRef Repository,
                                                        StringRef Commit) {
  IntrusiveRefCntPtr<Snapshot> Result(new Snapshot);
  if (Error Failure = Result->addChanges(Repository, Commit))
    return Failure;
  return Result;
}

Error Snapshot::addChanges(StringRef Repository, StringRef Commit) {
  // Unlike `git diff`, this heeds no settings and never refreshes the index.
  Expected<std::string> Listing =
      runGit(Repository, {"diff-index", "-z", "--no-renames",
                          "--ignore-submodules=none", Commit, "--"});
  if (!Listing)
    return fileError(Repository, toString(Listing.takeError()));

  constexpr StringLiteral Absent = "000000", Link = "120000",
                          Submodule = "160000";
  // Each change is ":OLD-MODE NEW-MODE OLD-ID NEW-ID STATUS", and then a path.
  SmallVector<StringRef> Parts;
  StringRef(*Listing).split(Parts, '\0', /*MaxSplit=*/-1, /*KeepEmpty=*/false);
  for (size_t I = 0; I + 1 < Parts.size(); I += 2) {
    const auto Fields = to_vector(split(Parts[I].drop_front(), ' '));
    const StringRef OldMode = Fields[0], NewMode = Fields[1], OldId = Fields[2];
    const std::string Path = (Repository + "/" + Parts[I + 1]).str();
    if (OldMode == Absent) {
      (NewMode == Submodule ? Untracked : Hidden).insert(Path);
    } else if (OldMode == Submodule) {
      if (sys::fs::exists(Path + "/.git"))
        if (Error Failure = addChanges(Path, OldId))
          return Failure;
    } else if (OldMode != Link) {
      restore(Path, {Repository.str(), OldId.str()});
    }
  }
  return addUntracked(Repository);
}

Error Snapshot::addUntracked(StringRef Repository) {
  Expected<std::string> Listing =
      runGit(Repository, {"ls-files", "-z", "--others", "--exclude-standard"});
  if (!Listing)
    return Listing.takeError();
  for (const StringRef Name : split(*Listing, '\0')) {
    const std::string Path = (Repository + "/" + Name.rtrim('/')).str();
    // No build makes a configuration.
    if (!Name.empty() && !Restored.contains(Path))
      (sys::path::filename(Name) == ".clang-tidy" ? Hidden : Untracked)
          .insert(Path);
  }
  return Error::success();
}

void Snapshot::restore(StringRef Path, OldFile File) {
  Restored.try_emplace(Path, std::move(File));
  while (!(Path = sys::path::parent_path(Path)).empty())
    Folders.try_emplace(Path, vfs::getNextVirtualUniqueID());
}

bool Snapshot::isNew(StringRef Path) const {
  for (; !Path.empty(); Path = sys::path::parent_path(Path))
    if (Hidden.contains(Path) || Untracked.contains(Path))
      return true;
  return false;
}

std::vector<std::string> Snapshot::changedFiles() const {
  std::vector<std::string> Files(Restored.keys().begin(),
                                 Restored.keys().end());
  sort(Files);
  return Files;
}

std::string Snapshot::realPath(const Twine &Path) const {
  SmallString<256> Absolute;
  Path.toVector(Absolute);
  std::ignore = makeAbsolute(Absolute);
  return canonicalPath(Absolute);
}

ErrorOr<vfs::Status> Snapshot::status(const Twine &Path) {
  const auto Describe = [&](sys::fs::UniqueID Id, size_t Size,
                            sys::fs::file_type Type) {
    return vfs::Status(Path, Id, /*MTime=*/{}, /*User=*/0, /*Group=*/0, Size,
                       Type, sys::fs::all_all);
  };
  const std::string Real = realPath(Path);
  if (const auto Found = Restored.find(Real); Found != Restored.end()) {
    OldFile &File = Found->second;
    if (!File.Content)
      File.Content = expectedToOptional(
          runGit(File.Repository,
                 {"cat-file", "--filters",
                  ("--path=" + relativePath(File.Repository, Real)).str(),
                  File.Blob}));
    if (!File.Content)
      return std::make_error_code(std::errc::io_error);
    return Describe(File.Id, File.Content->size(),
                    sys::fs::file_type::regular_file);
  }
  ErrorOr<vfs::Status> OnDisk =
      Hidden.contains(Real)
          ? std::make_error_code(std::errc::no_such_file_or_directory)
          : ProxyFileSystem::status(Path);
  if (!OnDisk && Folders.contains(Real))
    return Describe(Folders[Real], 0, sys::fs::file_type::directory_file);
  return OnDisk;
}

bool Snapshot::exists(const Twine &Path) {
  return static_cast<bool>(status(Path));
}

ErrorOr<std::unique_ptr<vfs::File>>
Snapshot::openFileForRead(const Twine &Path) {
  const std::string Real = realPath(Path);
  if (!Restored.contains(Real) && !Hidden.contains(Real))
    return ProxyFileSystem::openFileForRead(Path);
  const ErrorOr<vfs::Status> Status = status(Path);
  if (!Status)
    return Status.getError();
  if (Status->isDirectory())
    return std::make_error_code(std::errc::is_a_directory);
  return std::make_unique<LoadedFile>(
      *Status, Real,
      MemoryBuffer::getMemBuffer(*Restored.at(Real).Content, Real));
}

} // namespace clang::cuda_launch
