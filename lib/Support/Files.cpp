//===- Files.cpp - Paths, and writing files safely ------------------------===//

#include "Support/Files.h"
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

std::string canonicalPath(const Twine &Path) {
  SmallString<256> Result;
  if (!fs::real_path(Path, Result))
    return std::string(Result);
  Result.clear();
  Path.toVector(Result);
  std::ignore = fs::make_absolute(Result);
  path::remove_dots(Result, /*remove_dot_dot=*/true);
  if (!path::has_parent_path(Result))
    return std::string(Result);
  SmallString<256> Resolved(canonicalPath(path::parent_path(Result)));
  path::append(Resolved, path::filename(Result));
  return std::string(Resolved);
}

std::optional<StringRef> pathBelow(StringRef Folder, StringRef Path) {
  if (Path.consume_front(Folder.rtrim('/')) && Path.consume_front("/"))
    return Path;
  return std::nullopt;
}

StringRef relativePath(StringRef Folder, StringRef Path) {
  return pathBelow(Folder, Path).value_or(Path);
}

StringRef displayPath(StringRef Path) {
  static const std::string WorkingDirectory = canonicalPath(".");
  return relativePath(WorkingDirectory, Path);
}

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

static std::error_code tryToSave(StringRef Path, StringRef Content) {
  if (Path == "-")
    return writeAndFlush(outs(), Content);

  fs::file_status Old;
  const bool Exists = !fs::status(Path, Old);
  if (raw_fd_ostream *Stream = Exists ? standardStreamTo(Old) : nullptr)
    return writeAndFlush(*Stream, Content);

  std::error_code Failure;
  if (Exists && !fs::is_regular_file(Old)) {
    // A device or a pipe must be written to, not replaced.
    raw_fd_ostream OS(Path, Failure);
    return Failure ? Failure : writeAndFlush(OS, Content);
  }

  const std::string Target = canonicalPath(Path);
  int Descriptor = -1;
  SmallString<256> Temporary(Target);
  Temporary += ".tmp";
  Temporary += utohexstr(sys::Process::GetRandomNumber());
  Failure = fs::openFileForWrite(Temporary, Descriptor, fs::CD_CreateNew);
  if (Failure)
    return Failure;
  sys::RemoveFileOnSignal(Temporary);

  raw_fd_ostream OS(Descriptor, /*shouldClose=*/true);
  if (Exists) {
    // Only a privileged user can give a file away.
    std::ignore =
        fs::changeFileOwnership(Descriptor, Old.getUser(), Old.getGroup());
    Failure = fs::setPermissions(Descriptor, Old.permissions());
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

Error saveFile(StringRef Path, StringRef Content) {
  if (const std::error_code Failure = tryToSave(Path, Content))
    return fileError(Path == "-" ? "standard output" : Path,
                     "cannot write: " + Failure.message());
  return Error::success();
}

} // namespace clang::cuda_launch
