//===- Setup.cpp - Files that prepare a project for other tools -----------===//

#include "cuda-launch/Compilation/Setup.h"
#include "Database.h"
#include "Paths.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/JSON.h"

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

static constexpr StringLiteral StarterClangd =
    R"(# Read by cuda-launch-clangd.
CompileFlags:
  # For what the compile database lacks, as in [-DUSE_GPU, -Wall].
  Add: []
)";

Expected<std::string> exportCompileCommands(const Project &Loaded,
                                            StringRef Directory) {
  std::string Path = (Directory + "/" + DatabaseName).str();
  // Only an earlier export is replaced, and only if it is not being read.
  std::optional<std::string> Old = expectedToOptional(readFile(Path));
  if ((Old && !StringRef(*Old).contains("cuda_launch_compat.h")) ||
      any_of(Loaded.Databases, [&](StringRef Original) {
        return sys::fs::equivalent(Original, Path);
      }))
    return fileError(Path, "is the project's own database; export to "
                           "another folder");

  json::Array Entries;
  for (const tooling::CompileCommand &Command : Loaded.Commands) {
    if (!all_of(Command.CommandLine,
                [](StringRef S) { return json::isUTF8(S); }) ||
        !json::isUTF8(Command.Directory))
      return fileError(Command.Filename,
                       "its command is not UTF-8, as JSON must be");
    // Every tool knows its own resource directory.
    json::Array Arguments(
        make_filter_range(Command.CommandLine, [](StringRef Argument) {
          return !Argument.starts_with("-resource-dir=");
        }));
    Entries.push_back(json::Object{{"directory", Command.Directory},
                                   {"file", Command.Filename},
                                   {"arguments", std::move(Arguments)}});
  }
  if (Error Failure = writeFile(
          Path, formatv("{0:2}\n", json::Value(std::move(Entries))).str()))
    return Failure;
  return Path;
}

Expected<std::vector<StarterFile>> writeStarterFiles(StringRef Directory) {
  std::vector<StarterFile> Files;
  for (auto [Name, Text] : {std::pair(".clang-tidy", StarterClangTidy),
                            std::pair(".clangd", StarterClangd)}) {
    std::string Path = resolve(Directory, Name);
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
