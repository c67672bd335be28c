//===- CommandParser.cpp - Reads a compiler's command line ----------------===//

#include "Compilation/CommandParser.h"
#include "Compilation/FlagReader.h"
#include "Compilation/ShellWords.h"
#include "Support/Paths.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"

using namespace llvm;

namespace clang::cuda_launch {

static bool isClang(StringRef Program) {
  return sys::path::filename(Program).contains("clang");
}

/// Skips wrappers, such as `ccache` or `env A=B`, to the compiler.
static ArrayRef<std::string> dropWrappers(ArrayRef<std::string> CommandLine) {
  for (auto [Index, Word] : enumerate(CommandLine)) {
    StringRef Program = sys::path::filename(Word);
    if (StringRef(Word).starts_with("-") && Word != "--launcher")
      break;
    if (!StringRef(Word).contains('=') && !Program.ends_with(".cu") &&
        (Program.contains("nvcc") || isClang(Program)))
      return CommandLine.drop_front(Index);
  }
  return CommandLine;
}

static std::vector<std::string> wordsInVariable(StringRef Name) {
  return splitWords(sys::Process::GetEnv(Name).value_or(""));
}

Expected<Invocation> parseCommand(ArrayRef<std::string> CommandLine,
                                  StringRef Directory, vfs::FileSystem &Files) {
  if (CommandLine.empty())
    return createStringError("the compile command is empty");
  CommandLine = dropWrappers(CommandLine);

  Invocation Result;
  Result.Compiler = CommandLine.front();
  if (sys::path::has_parent_path(Result.Compiler))
    Result.Compiler = resolvePath(Directory, Result.Compiler);
  Result.IsClang = isClang(Result.Compiler);

  std::vector<std::string> Arguments = CommandLine.drop_front();
  if (!Result.IsClang) {
    std::vector<std::string> Before = wordsInVariable("NVCC_PREPEND_FLAGS");
    Arguments.insert(Arguments.begin(), Before.begin(), Before.end());
    append_range(Arguments, wordsInVariable("NVCC_APPEND_FLAGS"));
  }
  // Any other compiler is read as nvcc, which keeps only what is understood.
  Dialect Syntax = Result.IsClang ? Dialect::Clang : Dialect::Nvcc;
  if (Error Failure =
          FlagReader(Directory, Files, Result).read(Arguments, Syntax))
    return Failure;
  return Result;
}

Error addUserFlags(ArrayRef<std::string> Flags, StringRef Directory,
                   vfs::FileSystem &Files, Invocation &Result) {
  Invocation Added;
  if (Error Failure =
          FlagReader(Directory, Files, Added).read(Flags, Dialect::Mixed))
    return Failure;
  if (!Added.Inputs.empty())
    return createStringError(
        "'" + Added.Inputs.front() +
        "' is not a compiler flag; name files before '--'");
  append_range(Result.Flags, Added.Flags);
  append_range(Result.NvccOptions, Added.NvccOptions);
  if (!Added.ToolkitRoot.empty())
    Result.ToolkitRoot = Added.ToolkitRoot;
  if (!Added.Targets.empty() ||
      Added.MoreTargets != Invocation::Wildcard::None) {
    Result.Targets = Added.Targets;
    Result.Variants = Added.Variants;
    Result.NamesCMakeDefault = Added.NamesCMakeDefault;
    Result.MoreTargets = Added.MoreTargets;
  }
  return Error::success();
}

} // namespace clang::cuda_launch
