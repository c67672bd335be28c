//===- CommitFileSystem.cpp - The files as they were at a commit ----------===//

#include "Driver/Since/CommitFileSystem.h"
#include "Driver/Files/InMemoryFile.h"
#include "Support/Files.h"
#include "Support/Git.h"
#include "Support/Paths.h"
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

CommitFileSystem::CommitFileSystem()
    : ProxyFileSystem(vfs::createPhysicalFileSystem().release()) {}

Expected<IntrusiveRefCntPtr<CommitFileSystem>>
CommitFileSystem::create(StringRef Repository, StringRef Commit) {
  IntrusiveRefCntPtr<CommitFileSystem> Result(new CommitFileSystem);
  if (Error Failure = Result->addChanges(Repository, Commit))
    return Failure;
  return Result;
}

Error CommitFileSystem::addChanges(StringRef Repository, StringRef Commit) {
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

Error CommitFileSystem::addUntracked(StringRef Repository) {
  Expected<std::string> Listing =
      runGit(Repository, {"ls-files", "-z", "--others", "--exclude-standard"});
  if (!Listing)
    return Listing.takeError();
  for (const StringRef Name : split(*Listing, '\0')) {
    const std::string Path = (Repository + "/" + Name.rtrim('/')).str();
    // An untracked file may be generated, but a .clang-tidy never is.
    if (!Name.empty() && !Restored.contains(Path))
      (sys::path::filename(Name) == ".clang-tidy" ? Hidden : Untracked)
          .insert(Path);
  }
  return Error::success();
}

void CommitFileSystem::restore(StringRef Path, OldFile File) {
  Restored.try_emplace(Path, std::move(File));
  while (!(Path = sys::path::parent_path(Path)).empty())
    Folders.try_emplace(Path, vfs::getNextVirtualUniqueID());
}

bool CommitFileSystem::isNew(StringRef Path) const {
  for (; !Path.empty(); Path = sys::path::parent_path(Path))
    if (Hidden.contains(Path) || Untracked.contains(Path))
      return true;
  return false;
}

std::vector<std::string> CommitFileSystem::changedFiles() const {
  std::vector<std::string> Files(Restored.keys().begin(),
                                 Restored.keys().end());
  sort(Files);
  return Files;
}

ErrorOr<vfs::Status> CommitFileSystem::status(const Twine &Path) {
  const auto Describe = [&](sys::fs::UniqueID Id, size_t Size,
                            sys::fs::file_type Type) {
    return vfs::Status(Path, Id, /*MTime=*/{}, /*User=*/0, /*Group=*/0, Size,
                       Type, sys::fs::all_all);
  };
  const std::string Real = canonicalPath(*this, Path);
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

bool CommitFileSystem::exists(const Twine &Path) {
  return static_cast<bool>(status(Path));
}

ErrorOr<std::unique_ptr<vfs::File>>
CommitFileSystem::openFileForRead(const Twine &Path) {
  const std::string Real = canonicalPath(*this, Path);
  if (!Restored.contains(Real) && !Hidden.contains(Real))
    return ProxyFileSystem::openFileForRead(Path);
  const ErrorOr<vfs::Status> Status = status(Path);
  if (!Status)
    return Status.getError();
  if (Status->isDirectory())
    return std::make_error_code(std::errc::is_a_directory);
  return std::make_unique<InMemoryFile>(
      *Status, Real,
      MemoryBuffer::getMemBuffer(*Restored.at(Real).Content, Real));
}

} // namespace clang::cuda_launch
