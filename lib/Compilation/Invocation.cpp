//===- Invocation.cpp - What a compiler's command line means --------------===//

#include "Compilation/Invocation.h"
#include "Arch/TargetList.h"
#include "Compilation/FlagReader.h"
#include "Compilation/Paths.h"
#include "Support/Encoding.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/SaveAndRestore.h"
#include "llvm/Support/VirtualFileSystem.h"

using namespace llvm;

namespace clang::cuda_launch {

/// Ends the reading of files of options that name each other.
static constexpr unsigned MaxOptionsFiles = 64;

bool Invocation::treatsAsCuda(StringRef File) const {
  // Objects and libraries go to the linker whatever the language.
  if (is_contained<StringRef>({".o", ".a", ".so"}, sys::path::extension(File)))
    return false;
  return LanguageIsCuda.value_or(File.ends_with(".cu"));
}

// LLVM's tokenizer drops every backslash inside quotes, where a shell keeps
// most, and nvcc needs the one in "a\,b".
std::vector<std::string> splitWords(StringRef Text) {
  std::vector<std::string> Result;
  bool InWord = false;
  char Quote = 0;
  for (size_t I = 0; I < Text.size(); ++I) {
    char C = Text[I];
    if (!Quote && isSpace(C)) {
      InWord = false;
      continue;
    }
    StringRef Next = Text.substr(I + 1, 1);
    bool Escapes = C == '\\' && Quote != '\'' && !Next.empty() &&
                   (!Quote || StringRef("\"\\$`\n").contains(Next));
    if (Escapes && Next == "\n") {
      ++I;
      continue;
    }
    if (!std::exchange(InWord, true))
      Result.emplace_back();
    if (Escapes)
      Result.back() += Text[++I];
    else if (Quote ? C == Quote : C == '"' || C == '\'')
      Quote = Quote ? '\0' : C;
    else
      Result.back() += C;
  }
  return Result;
}

Error FlagReader::read(ArrayRef<std::string> Arguments, Dialect Spelling) {
  SaveAndRestore Nested(Depth, Depth + 1);
  for (Words Input(Arguments); !Input.empty();)
    if (Error Failure = readOne(Input, Spelling))
      return Failure;
  if (Depth == 1)
    for (StringRef Name : Codes.empty() ? Architectures : Codes)
      addTarget(Name);
  return Error::success();
}

Error FlagReader::readOne(Words &Input, Dialect Spelling) {
  if (Input.peek().starts_with("@"))
    return readOptionsFile(Input.take().drop_front(), Spelling);
  if (!Input.peek().starts_with("-")) {
    StringRef Word = Input.take();
    if (!Word.empty() && Spelling != Dialect::Host)
      Result.Inputs.push_back(Word.str());
    return Error::success();
  }
  if (Spelling == Dialect::Nvcc || Spelling == Dialect::Mixed) {
    Expected<bool> Known = readNvccOption(Input, Spelling);
    if (!Known || *Known)
      return Known.takeError();
  }
  if (readPreprocessorOption(Input))
    return Error::success();
  if (Spelling == Dialect::Nvcc || Spelling == Dialect::Host)
    readHostOption(Input);
  else if (!readCudaOption(Input))
    readClangOption(Input);
  return Error::success();
}

Error FlagReader::readOptionsFile(StringRef Name, Dialect Spelling) {
  std::string Path = resolve(Directory, Name);
  Result.OptionsFiles.push_back(Path);
  if (Result.OptionsFiles.size() > MaxOptionsFiles)
    return fileError(Path, "files of options include each other");
  auto Buffer = Files.getBufferForFile(Path);
  if (!Buffer)
    return fileError(Path, "cannot read this file of options: " +
                               Buffer.getError().message() +
                               "; configure the build again");
  StringRef Text = dropByteOrderMark((*Buffer)->getBuffer());
  return read(splitWords(Text), Spelling);
}

void FlagReader::addTarget(StringRef Name) {
  if (Name == "all") {
    Result.MoreTargets = Invocation::Wildcard::All;
  } else if (Name == "all-major") {
    Result.MoreTargets = Invocation::Wildcard::Major;
  } else if (const Target *Known = parseTarget(Name)) {
    Result.Targets.insert(Known->Version);
    if (Known->IsSpecific)
      Result.SpecificTargets.insert(Known->Version);
  }
}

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
    Result.Compiler = resolve(Directory, Result.Compiler);
  Result.IsClang = isClang(Result.Compiler);

  std::vector<std::string> Arguments = CommandLine.drop_front();
  if (!Result.IsClang) {
    std::vector<std::string> Before = wordsInVariable("NVCC_PREPEND_FLAGS");
    Arguments.insert(Arguments.begin(), Before.begin(), Before.end());
    append_range(Arguments, wordsInVariable("NVCC_APPEND_FLAGS"));
  }
  // Any other compiler is read as nvcc, which keeps only what is understood.
  Dialect Spelling = Result.IsClang ? Dialect::Clang : Dialect::Nvcc;
  if (Error Failure =
          FlagReader(Directory, Files, Result).read(Arguments, Spelling))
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
  if (!Added.ToolkitRoot.empty())
    Result.ToolkitRoot = Added.ToolkitRoot;
  if (!Added.Targets.empty() ||
      Added.MoreTargets != Invocation::Wildcard::None) {
    Result.Targets = Added.Targets;
    Result.SpecificTargets = Added.SpecificTargets;
    Result.NamesCMakeDefault = Added.NamesCMakeDefault;
    Result.MoreTargets = Added.MoreTargets;
  }
  return Error::success();
}

} // namespace clang::cuda_launch
