//===- StarterFiles.cpp - The configuration that --init writes ------------===//

#include "Compilation/StarterFiles.h"
#include "Compilation/FlagsFile.h"
#include "Support/Files.h"
#include "Support/Paths.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/raw_ostream.h"

using namespace llvm;

namespace clang::cuda_launch {

static constexpr StringLiteral StarterClangTidy =
    R"(# Read by cuda-launch-tidy and cuda-launch-clangd.
Checks: '-*,cuda-launch-*'
# CheckOptions:
#   # The GPUs to check for. By default, those of the compile command.
#   CudaArch: 'sm_80;sm_90'
#   # Also report what goes wrong only for inputs that nothing bounds.
#   CudaStrict: true
)";

Expected<std::vector<StarterFile>> writeStarterFiles(StringRef Directory) {
  std::vector<StarterFile> Files;
  // Clang's own tools would take a comment among the flags for a file.
  const std::pair<StringRef, StringRef> Starters[] = {
      {".clang-tidy", StarterClangTidy}, {FlagsFileName, ""}};
  for (const auto &[Name, Text] : Starters) {
    std::string Path = resolvePath(Directory, Name);
    std::error_code Failure;
    raw_fd_ostream Out(Path, Failure, sys::fs::CD_CreateNew);
    Files.push_back({Path, !Failure});
    if (Failure == std::errc::file_exists)
      continue;
    if (!Failure) {
      Out << Text;
      Out.close();
      Failure = Out.error();
      Out.clear_error();
    }
    if (Failure)
      return fileError(Path, Failure.message());
  }
  return Files;
}

} // namespace clang::cuda_launch
