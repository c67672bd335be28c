//===- Git.cpp - Asking git -----------------------------------------------===//

#include "cuda-launch/Support/Git.h"
#include "cuda-launch/Support/Files.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/Support/FileUtilities.h"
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

  std::vector<StringRef> Command = {*Program, "-C", Folder, "-c",
                                    "core.fsmonitor=false"};
  append_range(Command, Arguments);
  if (sys::ExecuteAndWait(*Program, Command, std::nullopt,
                          {StringRef(), Output.str(), Log.str()}) == 0)
    return readFile(Output);
  const std::string Complaint = expectedToOptional(readFile(Log)).value_or("");
  return createStringError("git: " + StringRef(Complaint).split('\n').first);
}

} // namespace clang::cuda_launch
