//===- ClangFlags.cpp - The options of Clang and of host compilers --------===//

#include "Compilation/FlagReader.h"
#include "Compilation/Paths.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/VirtualFileSystem.h"

using namespace llvm;

namespace clang::cuda_launch {

static bool startsWithAny(StringRef Word, ArrayRef<StringRef> Prefixes) {
  return any_of(Prefixes,
                [&](StringRef Prefix) { return Word.starts_with(Prefix); });
}

/// Takes the option \p Name and its value, which is joined or the next word.
static std::optional<StringRef> takeValue(Words &Input, StringRef Name) {
  if (!Input.peek().starts_with(Name))
    return std::nullopt;
  StringRef Value = Input.take().drop_front(Name.size());
  if (Value.empty())
    return Input.take();
  Value.consume_front("=");
  return Value;
}

/// Takes the next word and the one after, if the first is among \p Names.
static bool skipWithValue(Words &Input, ArrayRef<StringRef> Names) {
  if (!is_contained(Names, Input.peek()))
    return false;
  Input.take();
  Input.take();
  return true;
}

void FlagReader::addPreprocessorOption(StringRef Name, StringRef Value) {
  if (Value.empty())
    return;
  std::string Path = resolve(Directory, Value);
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

void FlagReader::addStandard(StringRef Standard) {
  // Clang's CUDA prelude needs C++11.
  if (Standard.ends_with("++98") || Standard.ends_with("++03"))
    Standard = "c++11";
  if (Standard.contains("++"))
    Result.Flags.push_back(("-std=" + Standard).str());
}

bool FlagReader::readPreprocessorOption(Words &Input) {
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
    Result.Flags.push_back("--sysroot=" + resolve(Directory, *Root));
    return true;
  }
  if (std::optional<StringRef> Standard = takeValue(Input, "-std=")) {
    addStandard(*Standard);
    return true;
  }
  // The directives are ignored, so that the loops under them stay plain loops.
  if (Input.peek().split('=').first == "-fopenmp") {
    Input.take();
    addPreprocessorOption("-D", "_OPENMP=201511");
    return true;
  }
  return false;
}

bool FlagReader::readCudaOption(Words &Input) {
  for (StringRef Name : {"--cuda-gpu-arch=", "--offload-arch="}) {
    if (std::optional<StringRef> Names = takeValue(Input, Name)) {
      for (StringRef Target : split(*Names, ','))
        addTarget(Target);
      return true;
    }
  }
  if (std::optional<StringRef> Root = takeValue(Input, "--cuda-path=")) {
    Result.ToolkitRoot = resolve(Directory, *Root);
    return true;
  }
  if (std::optional<StringRef> Language = takeValue(Input, "-x")) {
    Result.LanguageIsCuda = *Language == "cuda" || *Language == "cu";
    return true;
  }
  return false;
}

void FlagReader::readHostOption(Words &Input) {
  if (skipWithValue(Input, {"-o", "-MF", "-MT", "-MQ", "--param", "-B"}))
    return;
  StringRef Word = Input.take();
  bool ChangesLanguage = is_contained<StringRef>(
      {"-fexceptions", "-fno-exceptions", "-frtti", "-fno-rtti",
       "-fsigned-char", "-funsigned-char", "-fshort-enums", "-fshort-wchar",
       "-fms-extensions", "-fno-operator-names", "-fchar8_t", "-fno-char8_t",
       "-pthread"},
      Word);
  // Instruction sets define macros and admit intrinsics.
  if (ChangesLanguage ||
      startsWithAny(Word, {"-stdlib=", "-march=", "-msse", "-mssse", "-mavx",
                           "-mfma", "-mf16c", "-mbmi", "-mpopcnt"}))
    Result.Flags.push_back(Word.str());
}

void FlagReader::readClangOption(Words &Input) {
  if (skipWithValue(Input, {"-o", "-MF", "-MT", "-MQ", "-MJ", "-L", "-l",
                            "-Xlinker", "-Xcuda-ptxas", "-Xcuda-fatbinary",
                            "-Xarch_device", "-mllvm", "--param",
                            "-resource-dir", "--serialize-diagnostics"}))
    return;
  StringRef Word = Input.take();
  if (Word == "-Xarch_host")
    return;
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
  // The pass and the prelude are ours to choose, nothing is to be written, and
  // a warning of the compiler's is no reason to give a file up.
  bool Unwanted =
      is_contained<StringRef>(
          {"-", "--", "-c", "-S", "-v", "-fsyntax-only", "-pedantic-errors"},
          Word) ||
      startsWithAny(Word, {"--cuda-", "--offload-", "--no-cuda-", "-nocuda",
                           "--no-offload", "-nogpu", "-M", "-O", "-g", "-l",
                           "-L", "-Wl,", "-Werror", "-save-temps",
                           "--save-temps", "-ftime-trace", "-fplugin",
                           "-fpass-plugin", "-resource-dir"});
  if (!Unwanted)
    Result.Flags.push_back(Word.str());
}

} // namespace clang::cuda_launch
