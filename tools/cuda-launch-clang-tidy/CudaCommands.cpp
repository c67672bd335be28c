//===- CudaCommands.cpp - Our commands for CUDA, among clang-tidy's -------===//

#include "CudaCommands.h"
#include "Compilation/CudaSources.h"
#include "Compilation/FlagReader.h"
#include "Compilation/LoadProject.h"
#include "Support/Files.h"
#include "Support/Paths.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FileSystem.h"

using namespace llvm;

namespace clang::cuda_launch {

static bool startsWithCompiler(ArrayRef<std::string> Words) {
  return !Words.empty() && StringRef(Words.front()).find_first_of("-@") != 0;
}

static bool choosesCuda(ArrayRef<std::string> Flags) {
  Invocation Read;
  // Whatever is wrong with them is reported later, if they are for CUDA.
  consumeError(FlagReader(canonicalPath("."), *vfs::getRealFileSystem(), Read)
                   .read(Flags, Dialect::Mixed));
  return Read.LanguageIsCuda.value_or(false);
}

static Expected<Project> loadCudaOf(const TidyRequest &Request) {
  ArrayRef<std::string> Given = Request.Command;
  const ArrayRef<std::string> Compiler =
      Given.take_front(startsWithCompiler(Given));
  std::vector<std::string> Words(Compiler);
  append_range(Words, Request.FlagsBefore);
  // Some tools repeat the file among its flags.
  copy_if(Given.drop_front(Compiler.size()), std::back_inserter(Words),
          [&](StringRef Word) {
            return none_of(Request.Files, [&](StringRef File) {
              return sys::fs::equivalent(Word, File);
            });
          });
  append_range(Words, Request.FlagsAfter);

  if (!Compiler.empty()) {
    append_range(Words, Request.Files);
    return loadCommand(Words);
  }
  const ProjectRequest Wanted{Request.Files, Request.BuildDir, Words};
  return choosesCuda(Words) ? loadProject(Wanted) : loadCudaFiles(Wanted);
}

Expected<std::unique_ptr<CudaCommands>>
CudaCommands::load(const TidyRequest &Request) {
  auto Commands = std::make_unique<CudaCommands>();
  if (Error Failure = loadCudaOf(Request).moveInto(Commands->Loaded)) {
    if (any_of(Request.Files, looksLikeCuda))
      return Failure;
    // clang-tidy accepts more, such as a `-p` with only a file of flags.
    consumeError(std::move(Failure));
  }
  // clang-tidy would pass over such a file.
  if (!Commands->Loaded.Unreadable.empty()) {
    const auto &[File, Cause] = Commands->Loaded.Unreadable.front();
    return fileError(File, Cause);
  }
  return Commands;
}

std::vector<tooling::CompileCommand>
CudaCommands::ownCommands(StringRef File) const {
  std::vector<tooling::CompileCommand> Found;
  copy_if(Loaded.Commands, std::back_inserter(Found),
          [Real = canonicalPath(File)](const tooling::CompileCommand &Command) {
            return Command.Filename == Real;
          });
  return Found;
}

bool CudaCommands::isCuda(StringRef File) const {
  return !ownCommands(File).empty();
}

std::vector<tooling::CompileCommand>
CudaCommands::getCompileCommands(StringRef File) const {
  return isCuda(File) ? ownCommands(File) : Fallback->getCompileCommands(File);
}

} // namespace clang::cuda_launch
