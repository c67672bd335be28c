//===- SourceTree.cpp - The files of a project without a database ---------===//

#include "Compilation/SourceTree.h"
#include "Compilation/FileKinds.h"
#include "Support/Files.h"
#include "Support/Git.h"
#include "Support/Paths.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include <unistd.h>

using namespace llvm;

namespace clang::cuda_launch {

static constexpr size_t MaxFilesWithoutGit = 20'000;

static bool isSkipped(StringRef Name) {
  return Name.starts_with(".") || Name == "CMakeFiles";
}

/// What `git ls-files` lists with \p Selector. Nothing if git has no say in
/// \p Directory.
static std::optional<std::vector<std::string>>
askGit(StringRef Directory, ArrayRef<StringRef> Selector) {
  std::optional<std::string> Root = repositoryAbove(Directory);
  if (!Root ||
      (*Root != Directory &&
       !errorToBool(
           runGit(Directory, {"check-ignore", "-q", "."}).takeError())))
    return std::nullopt;
  SmallVector<StringRef> Command = {"ls-files", "-z", "--others",
                                    "--exclude-standard"};
  append_range(Command, Selector);
  std::optional<std::string> Listing =
      expectedToOptional(runGit(Directory, Command));
  if (!Listing)
    return std::nullopt;
  std::vector<std::string> Files;
  for (StringRef Name : split(*Listing, '\0'))
    if (!Name.empty() && none_of(split(Name, '/'), isSkipped))
      Files.push_back(resolvePath(Directory, Name));
  return Files;
}

/// Links to folders are not followed, as they may form a cycle.
static bool isFolder(StringRef Path) {
  return sys::fs::get_file_type(Path, /*Follow=*/false) ==
         sys::fs::file_type::directory_file;
}

/// Nothing if \p Directory has more than \p Limit files.
static std::optional<std::vector<std::string>> walk(StringRef Directory,
                                                    size_t Limit = SIZE_MAX) {
  std::vector<std::string> Files;
  std::vector<std::string> Pending = {Directory.str()};
  while (!Pending.empty()) {
    if (Files.size() > Limit)
      return std::nullopt;
    std::vector<std::string> Entries = entriesOf(Pending.back());
    Pending.pop_back();
    for (std::string &Path : Entries) {
      if (isSkipped(sys::path::filename(Path)))
        continue;
      (isFolder(Path) ? Pending : Files).push_back(std::move(Path));
    }
  }
  return Files;
}

std::vector<std::string> listFiles(StringRef Directory) {
  std::optional<std::vector<std::string>> Known =
      askGit(Directory, {"--cached"});
  if (!Known)
    Known = walk(Directory);
  std::vector<std::string> Files =
      std::move(Known).value_or(std::vector<std::string>());
  sort(Files);
  return Files;
}

std::vector<std::string> listUnreadableFolders(StringRef Directory) {
  const std::optional<std::vector<std::string>> Ignored =
      askGit(Directory, {"--ignored", "--directory"});
  const auto IsListed = [&](const std::string &Folder) {
    return !Ignored || (!is_contained(*Ignored, Folder) &&
                        !sys::fs::exists(Folder + "/.git"));
  };
  std::vector<std::string> Unreadable;
  for (std::vector<std::string> Pending = {Directory.str()};
       !Pending.empty();) {
    const std::string Folder = std::move(Pending.back());
    Pending.pop_back();
    if (access(Folder.c_str(), R_OK | X_OK) != 0) {
      Unreadable.push_back(Folder);
      continue;
    }
    for (std::string &Path : entriesOf(Folder))
      if (!isSkipped(sys::path::filename(Path)) && isFolder(Path) &&
          IsListed(Path))
        Pending.push_back(std::move(Path));
  }
  return Unreadable;
}

std::vector<std::string> listCodeFiles(StringRef Directory) {
  std::optional<std::vector<std::string>> Known =
      askGit(Directory, {"--cached"});
  if (!Known)
    Known = walk(Directory, MaxFilesWithoutGit);
  std::vector<std::string> Files =
      Known ? std::move(*Known) : entriesOf(Directory);
  erase_if(Files, [](StringRef File) {
    return !isCudaSource(File) && !isHostSource(File) && !isHeader(File);
  });
  return Files;
}

bool isProjectSized(StringRef Directory) {
  return walk(Directory, MaxFilesWithoutGit).has_value();
}

std::optional<std::string> checkoutOf(StringRef File) {
  std::optional<std::string> Root = findRepository(File);
  if (Root &&
      !errorToBool(
          runGit(*Root, {"check-ignore", "-q", "--", File}).takeError()))
    return std::nullopt;
  return Root;
}

} // namespace clang::cuda_launch
