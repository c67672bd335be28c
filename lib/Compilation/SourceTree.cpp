//===- SourceTree.cpp - The files of a project without a database ---------===//

#include "SourceTree.h"
#include "Paths.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FileUtilities.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"

using namespace llvm;

namespace clang::cuda_launch {

/// What git prints when run in \p Directory, if it succeeds.
static std::optional<std::string> runGit(StringRef Directory,
                                         ArrayRef<StringRef> Arguments) {
  ErrorOr<std::string> Git = sys::findProgramByName("git");
  SmallString<128> Output;
  if (!Git || sys::fs::createTemporaryFile("cuda-launch-git", "", Output))
    return std::nullopt;
  FileRemover RemoveOutput(Output);

  SmallVector<StringRef> Command = {"git", "-C", Directory, "-c",
                                    "core.fsmonitor=false"};
  append_range(Command, Arguments);
  const std::optional<StringRef> Redirects[] = {"", Output.str(), ""};
  if (sys::ExecuteAndWait(*Git, Command, std::nullopt, Redirects) != 0)
    return std::nullopt;
  auto Buffer = MemoryBuffer::getFile(Output);
  if (!Buffer)
    return std::nullopt;
  return (*Buffer)->getBuffer().str();
}

static bool isSkipped(StringRef Name) {
  return Name.starts_with(".") || Name == "CMakeFiles";
}

static std::optional<std::vector<std::string>> askGit(StringRef Directory) {
  std::optional<std::string> Root = repositoryAbove(Directory);
  if (!Root ||
      (*Root != Directory && runGit(Directory, {"check-ignore", "-q", "."})))
    return std::nullopt;
  std::optional<std::string> Listing =
      runGit(Directory,
             {"ls-files", "-z", "--cached", "--others", "--exclude-standard"});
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
