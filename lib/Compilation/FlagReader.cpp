//===- FlagReader.cpp - Reads the options of nvcc, GCC and Clang ----------===//

#include "Compilation/FlagReader.h"
#include "Arch/TargetList.h"
#include "Support/Encoding.h"
#include "Support/Files.h"
#include "Support/Paths.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/SaveAndRestore.h"
#include <array>

using namespace llvm;

namespace clang::cuda_launch {

/// Ends the reading of files of options that name each other.
static constexpr unsigned MaxOptionsFiles = 64;

static bool startsWithAny(StringRef Word, ArrayRef<StringRef> Prefixes) {
  return any_of(Prefixes,
                [&](StringRef Prefix) { return Word.starts_with(Prefix); });
}

/// Takes the option \p Name and its value, which is joined or the next word.
static std::optional<StringRef> takeValue(WordReader &Input, StringRef Name) {
  if (!Input.peek().starts_with(Name))
    return std::nullopt;
  StringRef Value = Input.take().drop_front(Name.size());
  if (Value.empty())
    return Input.take();
  Value.consume_front("=");
  return Value;
}

/// Takes the next word and the one after, if the first is among \p Names.
static bool skipWithValue(WordReader &Input, ArrayRef<StringRef> Names) {
  if (!is_contained(Names, Input.peek()))
    return false;
  Input.take();
  Input.take();
  return true;
}

Error FlagReader::read(ArrayRef<std::string> Arguments, Dialect Syntax) {
  SaveAndRestore Nested(Depth, Depth + 1);
  for (WordReader Input(Arguments); !Input.empty();)
    if (Error Failure = readOne(Input, Syntax))
      return Failure;
  if (Depth == 1)
    for (StringRef Name : Codes.empty() ? Architectures : Codes)
      addTarget(Name);
  return Error::success();
}

Error FlagReader::readOne(WordReader &Input, Dialect Syntax) {
  if (Input.peek().starts_with("@"))
    return readOptionsFile(Input.take().drop_front(), Syntax);
  if (!Input.peek().starts_with("-")) {
    StringRef Word = Input.take();
    if (!Word.empty() && Syntax != Dialect::Host)
      Result.Inputs.push_back(Word.str());
    return Error::success();
  }
  if (Syntax == Dialect::Nvcc || Syntax == Dialect::Mixed)
    if (const std::optional<NvccFlag> Flag = takeNvccFlag(Input))
      return applyNvccFlag(*Flag, Syntax);
  if (readPreprocessorOption(Input))
    return Error::success();
  if (Syntax == Dialect::Nvcc || Syntax == Dialect::Host)
    readHostOption(Input);
  else if (!readCudaOption(Input))
    readClangOption(Input);
  return Error::success();
}

Error FlagReader::readOptionsFile(StringRef Name, Dialect Syntax) {
  std::string Path = resolvePath(Directory, Name);
  Result.OptionsFiles.push_back(Path);
  if (Result.OptionsFiles.size() > MaxOptionsFiles)
    return fileError(Path, "files of options include each other");
  auto Buffer = Files.getBufferForFile(Path);
  if (!Buffer)
    return fileError(Path, "cannot read this file of options: " +
                               Buffer.getError().message() +
                               "; configure the build again");
  StringRef Text = dropByteOrderMark((*Buffer)->getBuffer());
  return read(splitWords(Text), Syntax);
}

void FlagReader::addTarget(StringRef Name) {
  if (Name == "all") {
    Result.MoreTargets = Invocation::Wildcard::All;
  } else if (Name == "all-major") {
    Result.MoreTargets = Invocation::Wildcard::Major;
  } else if (const Target *Known = parseTarget(Name)) {
    Result.Targets.insert(Known->Version);
    Variant &Narrowest = Result.Variants[Known->Version];
    Narrowest = std::max(Narrowest, Known->Kind);
  }
}

void FlagReader::addPreprocessorOption(StringRef Name, StringRef Value) {
  if (Value.empty())
    return;
  std::string Path = resolvePath(Directory, Value);
  if (Name == "-D" || Name == "-U") {
    Result.Flags.push_back((Name + Value).str());
  } else if (Name == "-include" || Name == "-imacros") {
    // A name that is not in the working directory is looked up as an #include.
    Result.Flags.push_back(Name.str());
    Result.Flags.push_back(Files.exists(Path) ? Path : Value.str());
  } else {
    Result.Flags.push_back((Name + Path).str());
  }
}

void FlagReader::setLanguage(StringRef Name) {
  Result.LanguageIsCuda = Name == "cu" || Name == "cuda";
}

void FlagReader::addStandard(StringRef Standard) {
  // Clang's CUDA prelude needs C++11.
  if (Standard.ends_with("++98") || Standard.ends_with("++03"))
    Standard = "c++11";
  if (Standard.contains("++"))
    Result.Flags.push_back(("-std=" + Standard).str());
}

/// Reads `arch=compute_80,code=[sm_80,sm_86]`. The code is what runs, so it
/// names the targets.
void FlagReader::readCodeSpecification(StringRef Specification) {
  SmallVector<StringRef> Virtual, Real;
  SmallVector<StringRef> *Current = &Virtual;
  for (StringRef Word : splitNvccTargets(Specification)) {
    if (Word.consume_front("arch="))
      Current = &Virtual;
    else if (Word.consume_front("code="))
      Current = &Real;
    if (!Word.empty())
      Current->push_back(Word);
  }
  Result.NamesCMakeDefault |=
      Real == SmallVector<StringRef>{"compute_75", "sm_75"};
  for (StringRef Name : Real.empty() ? Virtual : Real)
    addTarget(Name);
}

/// nvcc's `-D`, `-I` and the like each take a list.
void FlagReader::addPreprocessorList(const NvccFlag &Flag, Dialect Syntax) {
  const std::string Name = ("-" + Flag.Option.Short).str();
  const bool IsMacro = Name == "-D";
  // To Clang, and so to many users, a comma is part of a macro.
  if (IsMacro && Syntax == Dialect::Mixed)
    return addPreprocessorOption(Name, Flag.Value);
  for (StringRef Item : splitNvccList(Flag.Value))
    addPreprocessorOption(Name, IsMacro ? Item : Item.trim('"'));
}

Error FlagReader::readOptionsFiles(StringRef List) {
  for (StringRef Name : splitNvccList(List))
    if (Error Failure = readOptionsFile(Name.trim('"'), Dialect::Nvcc))
      return Failure;
  return Error::success();
}

void FlagReader::keepForNvcc(const NvccFlag &Flag) {
  const std::string Name = ("--" + Flag.Option.Long).str();
  // nvcc rejects the levels of other compilers, such as -Os.
  if (Name == "--optimize" && !all_of(Flag.Value, isDigit))
    return;
  if (!Flag.Option.takesValue())
    Result.NvccOptions.push_back(Name);
  else if (!Flag.Value.empty())
    Result.NvccOptions.push_back(Name + "=" + Flag.Value.str());
}

Error FlagReader::applyNvccFlag(const NvccFlag &Flag, Dialect Syntax) {
  using Action = NvccOption::Action;
  const StringRef Value = Flag.Value;
  switch (Flag.Option.Meaning) {
  case Action::Ignore:
  case Action::IgnoreValue:
  case Action::IgnoreOptions:
    break;
  case Action::Keep:
  case Action::KeepValue:
  case Action::KeepOptions:
    keepForNvcc(Flag);
    break;
  case Action::Define:
    addPreprocessorOption("-D", Flag.Option.Macro);
    break;
  case Action::RelocatableIf:
    if (Value != "true")
      break;
    [[fallthrough]];
  case Action::Relocatable:
    append_range(Result.Flags, std::array{"-fgpu-rdc", "-D__CUDACC_RDC__"});
    break;
  case Action::CompileNothing:
    Result.CompilesNothing = true;
    break;
  case Action::NoExceptions:
    Result.Flags.emplace_back("-fno-exceptions");
    break;
  case Action::Preprocessor:
    addPreprocessorList(Flag, Syntax);
    break;
  case Action::HostOptions:
    // nvcc hands these to a shell.
    return read(splitWords(join(splitNvccList(Value), " ")), Dialect::Host);
  case Action::OptionsFile:
    return readOptionsFiles(Value);
  case Action::Language:
    setLanguage(Value);
    break;
  case Action::Standard:
    addStandard(Value);
    break;
  case Action::TemplateDepth:
    Result.Flags.push_back(("-ftemplate-depth=" + Value).str());
    break;
  case Action::DefaultStream:
    if (Value == "per-thread")
      addPreprocessorOption("-D", "CUDA_API_PER_THREAD_DEFAULT_STREAM=1");
    break;
  case Action::Architecture:
    // The last one wins.
    Architectures = {Value.str()};
    break;
  case Action::Code:
    for (StringRef Name : splitNvccTargets(Value))
      Codes.push_back(Name.str());
    break;
  case Action::GenerateCode:
    readCodeSpecification(Value);
    break;
  }
  return Error::success();
}

bool FlagReader::readPreprocessorOption(WordReader &Input) {
  // Only the compiler that wrote a precompiled header can read it.
  if (skipWithValue(Input, {"-include-pch"}))
    return true;
  for (StringRef Name : {"-D", "-U", "-I", "-isystem", "-iquote", "-idirafter",
                         "-include", "-imacros"}) {
    if (std::optional<StringRef> Value = takeValue(Input, Name)) {
      addPreprocessorOption(Name, *Value);
      return true;
    }
  }
  if (std::optional<StringRef> Root = takeValue(Input, "--sysroot")) {
    Result.Flags.push_back("--sysroot=" + resolvePath(Directory, *Root));
    return true;
  }
  if (std::optional<StringRef> Standard = takeValue(Input, "-std=")) {
    addStandard(*Standard);
    return true;
  }
  // Only the macro is passed on, so a loop under `#pragma omp` stays a plain
  // loop
  // in the AST.
  if (Input.peek().split('=').first == "-fopenmp") {
    Input.take();
    addPreprocessorOption("-D", "_OPENMP=201511");
    return true;
  }
  return false;
}

bool FlagReader::readCudaOption(WordReader &Input) {
  for (StringRef Name : {"--cuda-gpu-arch=", "--offload-arch="}) {
    if (std::optional<StringRef> Names = takeValue(Input, Name)) {
      for (StringRef Target : split(*Names, ','))
        addTarget(Target);
      return true;
    }
  }
  if (std::optional<StringRef> Root = takeValue(Input, "--cuda-path=")) {
    Result.ToolkitRoot = resolvePath(Directory, *Root);
    return true;
  }
  if (std::optional<StringRef> Language = takeValue(Input, "-x")) {
    setLanguage(*Language);
    return true;
  }
  return false;
}

bool changesHostParse(StringRef Word) {
  bool ChangesLanguage = is_contained<StringRef>(
      {"-fexceptions", "-fno-exceptions", "-frtti", "-fno-rtti",
       "-fsigned-char", "-funsigned-char", "-fshort-enums", "-fshort-wchar",
       "-fms-extensions", "-fno-operator-names", "-fchar8_t", "-fno-char8_t",
       "-pthread"},
      Word);
  // -mavx and the like define macros, and make intrinsics available.
  return ChangesLanguage ||
         startsWithAny(Word, {"-stdlib=", "-march=", "-msse", "-mssse", "-mavx",
                              "-mfma", "-mf16c", "-mbmi", "-mpopcnt"});
}

void FlagReader::readHostOption(WordReader &Input) {
  if (skipWithValue(Input, {"-o", "-MF", "-MT", "-MQ", "--param", "-B"}))
    return;
  if (StringRef Word = Input.take(); changesHostParse(Word))
    Result.Flags.push_back(Word.str());
}

/// Whether \p Word chooses the device pass or the CUDA headers, concerns what
/// is written, or turns warnings into errors.
static bool isUnwantedClangFlag(StringRef Word) {
  return is_contained<StringRef>(
             {"-", "--", "-c", "-S", "-v", "-fsyntax-only", "-pedantic-errors"},
             Word) ||
         startsWithAny(Word, {"--cuda-", "--offload-", "--no-cuda-", "-nocuda",
                              "--no-offload", "-nogpu", "-M", "-O", "-g", "-l",
                              "-L", "-Wl,", "-Werror", "-save-temps",
                              "--save-temps", "-ftime-trace", "-fplugin",
                              "-fpass-plugin", "-resource-dir"});
}

void FlagReader::readClangOption(WordReader &Input) {
  if (skipWithValue(Input, {"-o", "-MF", "-MT", "-MQ", "-MJ", "-L", "-l",
                            "-Xlinker", "-Xcuda-ptxas", "-Xcuda-fatbinary",
                            "-Xarch_device", "-mllvm", "--param",
                            "-resource-dir", "--serialize-diagnostics"}))
    return;
  StringRef Word = Input.take();
  if (Word == "-Xarch_host")
    return;
  // CMake writes -Xclang -include-pch -Xclang FILE.
  if (Word == "-Xclang" && Input.peek() == "-include-pch") {
    for (int Part = 0; Part < 3; ++Part)
      Input.take();
    return;
  }
  if (is_contained<StringRef>({"-Xclang", "-Xpreprocessor", "-target",
                               "-isysroot", "-iprefix", "-iwithprefix",
                               "-ivfsoverlay", "-B", "-F"},
                              Word)) {
    if (!Input.empty())
      append_range(Result.Flags, std::array{Word.str(), Input.take().str()});
    return;
  }
  if (is_contained<StringRef>({"-E", "-M", "-MM", "-###"}, Word)) {
    Result.CompilesNothing = true;
    return;
  }
  if (!isUnwantedClangFlag(Word))
    Result.Flags.push_back(Word.str());
}

} // namespace clang::cuda_launch
