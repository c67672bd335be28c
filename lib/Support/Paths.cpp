//===- Paths.cpp - Resolving, comparing and showing paths -----------------===//

#include "Support/Paths.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/VirtualFileSystem.h"
#include <algorithm>
#include <tuple>

using namespace llvm;

namespace clang::cuda_launch {

std::string resolvePath(StringRef Folder, const Twine &Path) {
  SmallString<256> Result;
  if (!sys::path::is_absolute(Path))
    Result = Folder;
  sys::path::append(Result, Path);
  sys::path::remove_dots(Result);
  return std::string(Result);
}

std::string withoutDots(StringRef Path) {
  SmallString<256> Plain(Path);
  sys::path::remove_dots(Plain, /*remove_dot_dot=*/true);
  return std::string(Plain);
}

std::string canonicalPath(const Twine &Path) {
  SmallString<256> Result;
  if (!sys::fs::real_path(Path, Result))
    return std::string(Result);
  Result.clear();
  Path.toVector(Result);
  std::ignore = sys::fs::make_absolute(Result);
  sys::path::remove_dots(Result, /*remove_dot_dot=*/true);
  if (!sys::path::has_parent_path(Result))
    return std::string(Result);
  SmallString<256> Resolved(canonicalPath(sys::path::parent_path(Result)));
  sys::path::append(Resolved, sys::path::filename(Result));
  return std::string(Resolved);
}

std::string canonicalPath(const vfs::FileSystem &Files, const Twine &Path) {
  SmallString<256> Absolute;
  Path.toVector(Absolute);
  std::ignore = Files.makeAbsolute(Absolute);
  return canonicalPath(Absolute);
}

bool folderContains(StringRef Folder, StringRef Path) {
  return Path == Folder || pathBelow(Folder, Path);
}

size_t commonDepth(StringRef A, StringRef B) {
  auto Begin = sys::path::begin(A);
  auto Difference = std::mismatch(Begin, sys::path::end(A), sys::path::begin(B),
                                  sys::path::end(B));
  return std::distance(Begin, Difference.first);
}

std::optional<StringRef> pathBelow(StringRef Folder, StringRef Path) {
  if (Path.consume_front(Folder.rtrim('/')) && Path.consume_front("/"))
    return Path;
  return std::nullopt;
}

StringRef relativePath(StringRef Folder, StringRef Path) {
  return pathBelow(Folder, Path).value_or(Path);
}

std::string prefixOfProgram(StringRef Program) {
  const std::string Real = canonicalPath(Program);
  return sys::path::parent_path(sys::path::parent_path(Real)).str();
}

std::string ownPrefix() {
  return prefixOfProgram(
      sys::fs::getMainExecutable("", reinterpret_cast<void *>(&ownPrefix)));
}

StringRef displayPath(StringRef Path) {
  static const std::string WorkingFolder = canonicalPath(".");
  return relativePath(WorkingFolder, Path);
}

} // namespace clang::cuda_launch
