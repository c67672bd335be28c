//===- Paths.cpp - Paths as compilers and builds use them -----------------===//

#include "Compilation/Paths.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include <algorithm>

using namespace llvm;

namespace clang::cuda_launch {

std::string resolve(StringRef Directory, const Twine &Path) {
  SmallString<256> Result;
  if (!sys::path::is_absolute(Path))
    Result = Directory;
  sys::path::append(Result, Path);
  sys::path::remove_dots(Result);
  return std::string(Result);
}

Expected<std::string> realPath(StringRef Path) {
  SmallString<256> Result;
  if (std::error_code Failure = sys::fs::real_path(Path, Result))
    return fileError(Path, Failure.message());
  return std::string(Result);
}

std::string withoutDots(StringRef Path) {
  SmallString<256> Plain(Path);
  sys::path::remove_dots(Plain, /*remove_dot_dot=*/true);
  return std::string(Plain);
}

bool isWithin(StringRef Path, StringRef Directory) {
  return Path == Directory || pathBelow(Directory, Path);
}

size_t sharedDepth(StringRef A, StringRef B) {
  auto Begin = sys::path::begin(A);
  auto Difference = std::mismatch(Begin, sys::path::end(A), sys::path::begin(B),
                                  sys::path::end(B));
  return std::distance(Begin, Difference.first);
}

std::vector<std::string> entriesOf(StringRef Directory, StringRef Prefix) {
  std::vector<std::string> Result;
  std::error_code Failure;
  for (sys::fs::directory_iterator Entry(Directory, Failure), End;
       Entry != End && !Failure; Entry.increment(Failure))
    if (sys::path::filename(Entry->path()).starts_with(Prefix))
      Result.push_back(Entry->path());
  sort(Result);
  return Result;
}

Error writeFile(StringRef Path, StringRef Text) {
  StringRef Directory = sys::path::parent_path(Path);
  if (std::error_code Failure = sys::fs::create_directories(Directory))
    return fileError(Directory, Failure.message());
  return saveFile(Path, Text);
}

} // namespace clang::cuda_launch
