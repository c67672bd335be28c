//===- SourceTree.cpp - The files of a project without a database ---------===//

#include "SourceTree.h"
#include "Paths.h"
#include "cuda-launch/Support/Git.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace clang::cuda_launch {

static bool isSkipped(StringRef Name) {
  return Name.starts_with(".") || Name == "CMakeFiles";
}

static std::optional<std::vector<std::string>> askGit(StringRef Directory) {
  std::optional<std::string> Root = repositoryAbove(Directory);
  if (!Root ||
      (*Root != Directory &&
       !errorToBool(
           runGit(Directory, {"check-ignore", "-q", "."}).takeError())))
    return std::nullopt;
  std::optional<std::string> Listing =
      expectedToOptional(runGit(Directory, {"ls-files", "-z", "--cached",
                                            "--others", "--exclude-standard"}));
  if (!Listing)
    return std::nullopt;
  std::vector<std::string> Files;
  for (StringRef Name : split(*Listing, '\0'))
    if (!Name.empty() && none_of(split(Name, '/'), isSkipped))
      Files.push_back(resolve(Directory, Name));
  return Files;
}

static std::vector<std::string> walk(StringRef Directory) {
  std::vector<std::string> Files;
  std::vector<std::string> Pending = {Directory.str()};
  while (!Pending.empty()) {
    std::vector<std::string> Entries = entriesOf(Pending.back());
    Pending.pop_back();
    for (std::string &Path : Entries) {
      if (isSkipped(sys::path::filename(Path)))
        continue;
      // Links to folders are not followed, as they may form a cycle.
      bool IsDirectory = sys::fs::get_file_type(Path, /*Follow=*/false) ==
                         sys::fs::file_type::directory_file;
      (IsDirectory ? Pending : Files).push_back(std::move(Path));
    }
  }
  return Files;
}

std::vector<std::string> listFiles(StringRef Directory) {
  std::optional<std::vector<std::string>> Known = askGit(Directory);
  std::vector<std::string> Files = Known ? std::move(*Known) : walk(Directory);
  sort(Files);
  return Files;
}

} // namespace clang::cuda_launch
