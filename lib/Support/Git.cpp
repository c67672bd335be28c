//===- Git.cpp - Asking git -----------------------------------------------===//

#include "Support/Git.h"
#include "Support/Files.h"
#include "Support/Paths.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/Support/FileUtilities.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"
#include <array>

using namespace llvm;

namespace clang::cuda_launch {

Expected<std::string> runGit(StringRef Folder, ArrayRef<StringRef> Arguments) {
  const ErrorOr<std::string> Program = sys::findProgramByName("git");
  if (!Program)
    return createStringError("git is not installed");
  SmallString<128> Output, Log;
  FileRemover Removers[2];
  for (const auto &[Path, Remover] : zip(std::array{&Output, &Log}, Removers)) {
    if (std::error_code Code = sys::fs::createTemporaryFile("git", "", *Path))
      return createStringError("cannot make a temporary file: " +
                               Code.message());
    Remover.setFile(*Path);
  }

  std::vector<StringRef> Command = {*Program, "-C",
                                    Folder,   "--no-optional-locks",
                                    "-c",     "core.fsmonitor=false"};
  append_range(Command, Arguments);
  if (sys::ExecuteAndWait(*Program, Command, std::nullopt,
                          {StringRef(), Output.str(), Log.str()}) == 0)
    return readFile(Output);
  const std::string Complaint = expectedToOptional(readFile(Log)).value_or("");
  return createStringError("git: " + StringRef(Complaint).split('\n').first);
}

std::optional<std::string> repositoryAbove(StringRef Path) {
  for (; !Path.empty(); Path = sys::path::parent_path(Path))
    if (sys::fs::exists(Path + "/.git"))
      return Path.str();
  return std::nullopt;
}

std::optional<std::string> findRepository(StringRef File) {
  std::optional<std::string> Current = repositoryAbove(canonicalPath("."));
  if (Current && pathBelow(*Current, File))
    return Current;
  return repositoryAbove(File);
}

} // namespace clang::cuda_launch
