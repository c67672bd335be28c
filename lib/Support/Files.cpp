//===- Files.cpp - Reading files, and writing them safely -----------------===//

#include "Support/Files.h"
#include "Support/Paths.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Signals.h"
#include "llvm/Support/raw_ostream.h"
#include <tuple>
#include <unistd.h>

using namespace llvm;
namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;

namespace clang::cuda_launch {

std::optional<std::string> userCacheFolder() {
  SmallString<128> Folder;
  if (!path::cache_directory(Folder))
    return std::nullopt;
  // An empty XDG_CACHE_HOME counts as unset.
  if (Folder.empty() && path::home_directory(Folder))
    path::append(Folder, ".cache");
  path::append(Folder, "cuda-launch-tidy");
  return canonicalPath(Folder);
}

Error fileError(StringRef Path, const Twine &Cause) {
  return createStringError(displayPath(Path) + ": " + Cause);
}

Expected<std::string> existingPath(StringRef Path) {
  SmallString<256> Result;
  if (std::error_code Failure = fs::real_path(Path, Result))
    return fileError(Path, Failure.message());
  return std::string(Result);
}

std::vector<std::string> entriesOf(StringRef Folder, StringRef Prefix) {
  std::vector<std::string> Result;
  std::error_code Failure;
  for (fs::directory_iterator Entry(Folder, Failure), End;
       Entry != End && !Failure; Entry.increment(Failure))
    if (path::filename(Entry->path()).starts_with(Prefix))
      Result.push_back(Entry->path());
  sort(Result);
  return Result;
}

Expected<std::string> readFile(StringRef Path) {
  auto Buffer = MemoryBuffer::getFile(Path);
  if (!Buffer)
    return fileError(Path, "cannot read: " + Buffer.getError().message());
  return (*Buffer)->getBuffer().str();
}

static std::error_code writeAndFlush(raw_fd_ostream &OS, StringRef Content) {
  OS << Content;
  OS.flush();
  const std::error_code Result = OS.error();
  OS.clear_error();
  return Result;
}

/// The standard stream that goes to \p File, as when the shell appends
/// /dev/stdout to a log.
static raw_fd_ostream *standardStreamTo(const fs::file_status &File) {
  for (const auto &[Descriptor, Stream] :
       {std::pair(STDOUT_FILENO, &outs()), std::pair(STDERR_FILENO, &errs())})
    if (fs::file_status Open;
        !fs::status(Descriptor, Open) && fs::equivalent(File, Open))
      return Stream;
  return nullptr;
}

bool isStream(StringRef Path) {
  fs::file_status File;
  return Path == "-" || (!fs::status(Path, File) &&
                         (fs::is_other(File) || standardStreamTo(File)));
}

/// Writes a temporary file beside \p Target, and renames it. It gets the owner
/// and the mode of \p Old, unless that is null.
///
/// LLVM's TempFile and writeToOutput put a random digit for each '%' in a path,
/// and so fail in a folder such as "feature%2Fx".
static std::error_code replaceFile(StringRef Target, const fs::file_status *Old,
                                   StringRef Content) {
  int Descriptor = -1;
  SmallString<256> Temporary(Target);
  Temporary += ".tmp";
  Temporary += utohexstr(sys::Process::GetRandomNumber());
  std::error_code Failure =
      fs::openFileForWrite(Temporary, Descriptor, fs::CD_CreateNew);
  if (Failure)
    return Failure;
  sys::RemoveFileOnSignal(Temporary);

  raw_fd_ostream OS(Descriptor, /*shouldClose=*/true);
  if (Old) {
    // Only a privileged user can give a file away.
    std::ignore =
        fs::changeFileOwnership(Descriptor, Old->getUser(), Old->getGroup());
    Failure = fs::setPermissions(Descriptor, Old->permissions());
  }
  // A network file system may report a full disk only on closing.
  OS << Content;
  OS.close();
  if (!Failure)
    Failure = OS.error();
  OS.clear_error();
  if (!Failure)
    Failure = fs::rename(Temporary, Target);
  if (Failure)
    std::ignore = fs::remove(Temporary);
  sys::DontRemoveFileOnSignal(Temporary);
  return Failure;
}

static std::error_code tryToSave(StringRef Path, StringRef Content) {
  if (Path == "-")
    return writeAndFlush(outs(), Content);
  fs::file_status Old;
  if (fs::status(Path, Old))
    return replaceFile(canonicalPath(Path), /*Old=*/nullptr, Content);
  if (raw_fd_ostream *Stream = standardStreamTo(Old))
    return writeAndFlush(*Stream, Content);
  if (fs::is_regular_file(Old))
    return replaceFile(canonicalPath(Path), &Old, Content);

  // A device or a pipe must be written to, not replaced.
  std::error_code Failure;
  raw_fd_ostream OS(Path, Failure);
  return Failure ? Failure : writeAndFlush(OS, Content);
}

Error saveFile(StringRef Path, StringRef Content) {
  if (const std::error_code Failure = tryToSave(Path, Content))
    return fileError(Path == "-" ? "standard output" : Path,
                     "cannot write: " + Failure.message());
  return Error::success();
}

Error saveFileAndFolders(StringRef Path, StringRef Content) {
  StringRef Folder = path::parent_path(Path);
  if (std::error_code Failure = fs::create_directories(Folder))
    return fileError(Folder, Failure.message());
  return saveFile(Path, Content);
}

} // namespace clang::cuda_launch
