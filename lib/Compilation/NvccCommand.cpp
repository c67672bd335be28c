//===- NvccCommand.cpp - From a command for Clang back to one for nvcc ----===//

#include "Compilation/NvccCommand.h"
#include "Compilation/CommandParser.h"
#include "Compilation/FlagReader.h"
#include "Compilation/NvccFlags.h"
#include "Compilation/StandardLibrary.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace clang::cuda_launch {

/// Its value is in hexadecimal, so that any words make one token.
static constexpr StringRef NvccMacro = "-D__CUDA_LAUNCH_NVCC__=";

std::string flagForNvcc(StringRef Nvcc, ArrayRef<std::string> Options) {
  std::string Words = Nvcc.str();
  for (const std::string &Option : Options)
    Words += '\0' + Option;
  return NvccMacro.str() + toHex(Words);
}

/// The program and the options that `flagForNvcc` put into \p Command.
static std::vector<std::string>
heldWords(const tooling::CompileCommand &Command) {
  std::vector<std::string> Words;
  std::string Held;
  for (StringRef Flag : Command.CommandLine)
    if (Flag.consume_front(NvccMacro) && tryGetFromHex(Flag, Held) &&
        Words.empty())
      for (StringRef Word : split(Held, StringRef("\0", 1)))
        Words.push_back(Word.str());
  return Words;
}

bool namesNvcc(const tooling::CompileCommand &Command) {
  return !heldWords(Command).empty();
}

/// nvcc splits a value at its commas, and then puts it between double quotes
/// for a shell. Each of the two takes backslashes away.
static std::string escapeMacro(StringRef Definition) {
  std::string Escaped;
  for (const char C : Definition) {
    if (C == '\\')
      Escaped += R"(\\\)";
    else if (C == ',' || C == '"')
      Escaped += '\\';
    Escaped += C;
  }
  return Escaped;
}

/// Empty for a macro that nvcc defines by itself, or that only the checks read.
static std::string translateMacro(StringRef Definition) {
  if (const NvccOption *Option = nvccOptionDefining(Definition))
    return ("--" + Option->Long).str();
  if (Definition == "__CUDACC_RDC__")
    return "-rdc=true";
  for (StringRef Prefix : {"__CUDACC_", "__CUDA_ARCH_LIST__", "__CUDA_LAUNCH_"})
    if (Definition.starts_with(Prefix))
      return "";
  return "-D" + escapeMacro(Definition);
}

static std::string withPath(StringRef Option, StringRef Path) {
  const StringRef Quote = Path.contains(',') ? "\"" : "";
  return (Option + Quote + Path + Quote).str();
}

static std::string forHostCompiler(const Twine &Flag) {
  return ("-Xcompiler=\"" + Flag + "\"").str();
}

/// Empty for a flag that is only for Clang.
static std::string translateFlag(StringRef Flag) {
  if (Flag.consume_front("-D"))
    return translateMacro(Flag);
  if (Flag.consume_front("-I"))
    return withPath("-I", Flag);
  if (Flag.consume_front("-isystem"))
    return withPath("-isystem=", Flag);
  if (Flag.consume_front("-include"))
    return withPath("-include=", Flag);
  if (Flag.starts_with("-std="))
    return ("-std=c++" + Flag.split("++").second).str();
  if (Flag.starts_with("-U") || Flag.starts_with("-ftemplate-depth="))
    return Flag.str();
  for (StringRef Option : {"-iquote", "-idirafter", "-imacros", "--sysroot="})
    if (Flag.starts_with(Option))
      return forHostCompiler(Flag);
  return changesHostParse(Flag) ? forHostCompiler(Flag) : "";
}

/// \p Flags with one word to an option, and without the headers that make Clang
/// read a file as nvcc does.
static std::vector<std::string> withoutPrelude(ArrayRef<std::string> Flags) {
  std::vector<std::string> Joined;
  std::string Shadow;
  const std::vector<std::string> Library = standardLibrary().flags({});
  for (WordReader Input(Flags); !Input.empty();) {
    const StringRef Flag = Input.take();
    const StringRef Value =
        Flag == "-include" || Flag == "-imacros" ? Input.take() : "";
    if (sys::path::filename(Value) == "cuda_launch_compat.h")
      Shadow = ("-iquote" + sys::path::parent_path(Value) + "/shadow").str();
    else if (Flag != Shadow && !is_contained(Library, Flag))
      Joined.push_back((Flag + Value).str());
  }
  return Joined;
}

/// nvcc runs its tools through a shell, and does not guard all that it hands
/// on. \p Special are the characters that could start a command in \p Word.
static Error checkForShell(StringRef Word, StringRef Special) {
  const size_t Index = Word.find_first_of(Special);
  if (Index == StringRef::npos)
    return Error::success();
  return createStringError("nvcc would hand the '" + Word.substr(Index, 1) +
                           "' in '" + Word + "' to a shell");
}

static Error addTranslated(ArrayRef<std::string> Flags,
                           std::vector<std::string> &Words) {
  for (StringRef Flag : Flags) {
    std::string Word = translateFlag(Flag);
    if (Word.empty())
      continue;
    const StringRef Special = Flag.starts_with("-D") ? "$`" : "$`\"\\";
    if (Error Failure = checkForShell(Flag, Special))
      return Failure;
    Words.push_back(std::move(Word));
  }
  return Error::success();
}

Expected<NvccCommand> translateForNvcc(const tooling::CompileCommand &Command,
                                       const Target &Device) {
  Expected<Invocation> Parsed = parseCommand(
      Command.CommandLine, Command.Directory, *vfs::getRealFileSystem());
  if (!Parsed)
    return Parsed.takeError();
  const std::vector<std::string> Flags = withoutPrelude(Parsed->Flags);

  std::vector<std::string> Words = heldWords(Command);
  for (StringRef Option : drop_begin(Words))
    if (Error Failure = checkForShell(Option, "$`;&|<>()\n"))
      return Failure;
  if (Error Failure = addTranslated(Flags, Words))
    return Failure;
  if (Error Failure = checkForShell(Command.Filename, "$`\"\\"))
    return Failure;

  if (&Device != &mostPermissiveTarget())
    Words.push_back("-arch=" + Device.spelling());
  // --resource-usage prints nothing for relocatable code.
  Words.insert(Words.end(),
               {"-cubin", "-Xptxas=-v", "-x", "cu", Command.Filename});
  const bool MayNeedRelocation =
      is_contained(Flags, "-fgpu-rdc") && !is_contained(Words, "-rdc=true");
  return NvccCommand{Command.Directory, std::move(Words),
                     includeDirs(Flags, {"-iquote", "-I", "-isystem"}),
                     MayNeedRelocation};
}

} // namespace clang::cuda_launch
