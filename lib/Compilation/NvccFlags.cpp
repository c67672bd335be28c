//===- NvccFlags.cpp - nvcc's options, in Clang's terms -------------------===//

#include "Compilation/FlagReader.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace clang::cuda_launch {
namespace {

enum class Action {
  // These take no value.
  Ignore,
  Define,
  Relocatable,
  CompileNothing,
  NoExceptions,
  // These take one.
  IgnoreValue,
  IgnoreOptions,
  Preprocessor,
  HostOptions,
  OptionsFile,
  Language,
  Standard,
  TemplateDepth,
  DefaultStream,
  RelocatableIf,
  Architecture,
  Code,
  GenerateCode,
};

struct Option {
  StringLiteral Long;
  StringLiteral Short;
  Action Meaning = Action::Ignore;
  StringLiteral Macro = "";

  bool takesValue() const { return Meaning >= Action::IgnoreValue; }
};

} // namespace

static constexpr Option Options[] = {
    {"define-macro", "D", Action::Preprocessor},
    {"undefine-macro", "U", Action::Preprocessor},
    {"include-path", "I", Action::Preprocessor},
    {"system-include", "isystem", Action::Preprocessor},
    {"pre-include", "include", Action::Preprocessor},
    {"compiler-options", "Xcompiler", Action::HostOptions},
    {"options-file", "optf", Action::OptionsFile},
    {"x", "x", Action::Language},
    {"std", "std", Action::Standard},
    {"ftemplate-depth", "ftemplate-depth", Action::TemplateDepth},
    {"default-stream", "default-stream", Action::DefaultStream},
    {"no-exceptions", "noeh", Action::NoExceptions},

    {"gpu-architecture", "arch", Action::Architecture},
    {"gpu-code", "code", Action::Code},
    {"generate-code", "gencode", Action::GenerateCode},
    {"relocatable-device-code", "rdc", Action::RelocatableIf},
    {"device-c", "dc", Action::Relocatable},

    {"device-debug", "G", Action::Define, "__CUDACC_DEBUG__"},
    {"extended-lambda", "extended-lambda", Action::Define,
     "__CUDACC_EXTENDED_LAMBDA__"},
    {"expt-extended-lambda", "expt-extended-lambda", Action::Define,
     "__CUDACC_EXTENDED_LAMBDA__"},
    {"expt-relaxed-constexpr", "expt-relaxed-constexpr", Action::Define,
     "__CUDACC_RELAXED_CONSTEXPR__"},
    {"extensible-whole-program", "ewp", Action::Define, "__CUDACC_EWP__"},

    {"preprocess", "E", Action::CompileNothing},
    {"generate-dependencies", "M", Action::CompileNothing},
    {"generate-nonsystem-dependencies", "MM", Action::CompileNothing},
    {"dryrun", "dryrun", Action::CompileNothing},
    {"clean-targets", "clean", Action::CompileNothing},
    {"help", "h", Action::CompileNothing},
    {"version", "V", Action::CompileNothing},

    // The value of these is for another tool, and may look like an option.
    {"archive-options", "Xarchive", Action::IgnoreOptions},
    {"cicc-options", "Xcicc", Action::IgnoreOptions},
    {"cudafe-options", "Xcudafe", Action::IgnoreOptions},
    {"fatbin-options", "Xfatbin", Action::IgnoreOptions},
    {"linker-options", "Xlinker", Action::IgnoreOptions},
    {"nvlink-options", "Xnvlink", Action::IgnoreOptions},
    {"ptxas-options", "Xptxas", Action::IgnoreOptions},
    {"run-args", "run-args", Action::IgnoreOptions},

    {"archiver-binary", "arbin", Action::IgnoreValue},
    {"brief-diagnostics", "brief-diag", Action::IgnoreValue},
    {"compiler-bindir", "ccbin", Action::IgnoreValue},
    {"compress-mode", "compress-mode", Action::IgnoreValue},
    {"cudadevrt", "cudadevrt", Action::IgnoreValue},
    {"cudart", "cudart", Action::IgnoreValue},
    {"dependency-drive-prefix", "ddp", Action::IgnoreValue},
    {"dependency-output", "MF", Action::IgnoreValue},
    {"dependency-target-name", "MT", Action::IgnoreValue},
    {"device-entity-has-hidden-visibility",
     "device-entity-has-hidden-visibility", Action::IgnoreValue},
    {"device-stack-protector", "device-stack-protector", Action::IgnoreValue},
    {"diag-error", "diag-error", Action::IgnoreValue},
    {"diag-suppress", "diag-suppress", Action::IgnoreValue},
    {"diag-warn", "diag-warn", Action::IgnoreValue},
    {"dopt", "dopt", Action::IgnoreValue},
    {"drive-prefix", "dp", Action::IgnoreValue},
    {"entries", "e", Action::IgnoreValue},
    {"fdevice-time-trace", "fdevice-time-trace", Action::IgnoreValue},
    {"fmad", "fmad", Action::IgnoreValue},
    {"frandom-seed", "frandom-seed", Action::IgnoreValue},
    {"ftemplate-backtrace-limit", "ftemplate-backtrace-limit",
     Action::IgnoreValue},
    {"ftz", "ftz", Action::IgnoreValue},
    {"host-linker-script", "hls", Action::IgnoreValue},
    {"input-drive-prefix", "idp", Action::IgnoreValue},
    {"jump-table-density", "jtd", Action::IgnoreValue},
    {"keep-dir", "keep-dir", Action::IgnoreValue},
    {"libdevice-directory", "ldir", Action::IgnoreValue},
    {"library", "l", Action::IgnoreValue},
    {"library-path", "L", Action::IgnoreValue},
    {"machine", "m", Action::IgnoreValue},
    {"maxrregcount", "maxrregcount", Action::IgnoreValue},
    {"Ofast-compile", "Ofc", Action::IgnoreValue},
    {"optimization-info", "opt-info", Action::IgnoreValue},
    {"optimize", "O", Action::IgnoreValue},
    {"output-directory", "odir", Action::IgnoreValue},
    {"output-file", "o", Action::IgnoreValue},
    {"prec-div", "prec-div", Action::IgnoreValue},
    {"prec-sqrt", "prec-sqrt", Action::IgnoreValue},
    {"qpp-config", "qpp-config", Action::IgnoreValue},
    {"sanitize", "sanitize", Action::IgnoreValue},
    {"split-compile", "split-compile", Action::IgnoreValue},
    {"split-compile-extended", "split-compile-extended", Action::IgnoreValue},
    {"static-global-template-stub", "static-global-template-stub",
     Action::IgnoreValue},
    {"target-directory", "target-dir", Action::IgnoreValue},
    {"threads", "t", Action::IgnoreValue},
    {"time", "time", Action::IgnoreValue},
    {"Werror", "Werror", Action::IgnoreValue},

    {"allow-unsupported-compiler", "allow-unsupported-compiler"},
    {"augment-host-linker-script", "aug-hls"},
    {"compile", "c"},
    {"compile-as-tools-patch", "astoolspatch"},
    {"cubin", "cubin"},
    {"cuda", "cuda"},
    {"debug", "g"},
    {"device-link", "dlink"},
    {"device-w", "dw"},
    {"disable-warnings", "w"},
    {"display-error-number", "err-no"},
    {"dlink-time-opt", "dlto"},
    {"dont-use-profile", "noprof"},
    {"extra-device-vectorization", "extra-device-vectorization"},
    {"fatbin", "fatbin"},
    {"fdevice-syntax-only", "fdevice-syntax-only"},
    {"force-cl-env-setup", "force-cl-env-setup"},
    {"forward-unknown-opts", "forward-unknown-opts"},
    {"forward-unknown-to-host-compiler", "forward-unknown-to-host-compiler"},
    {"forward-unknown-to-host-linker", "forward-unknown-to-host-linker"},
    {"gen-opt-lto", "gen-opt-lto"},
    {"generate-dependencies-with-compile", "MD"},
    {"generate-dependency-targets", "MP"},
    {"generate-line-info", "lineinfo"},
    {"generate-nonsystem-dependencies-with-compile", "MMD"},
    {"jobserver", "jobserver"},
    {"keep", "keep"},
    {"keep-device-functions", "keep-device-functions"},
    {"lib", "lib"},
    {"link", "link"},
    {"list-gpu-arch", "arch-ls"},
    {"list-gpu-code", "code-ls"},
    {"lto", "lto"},
    {"ltoir", "ltoir"},
    {"m64", "m64"},
    {"no-align-double", "no-align-double"},
    {"no-compress", "no-compress"},
    {"no-device-link", "nodlink"},
    {"no-display-error-number", "no-err-no"},
    {"no-host-device-initializer-list", "nohdinitlist"},
    {"no-host-device-move-forward", "nohdmoveforward"},
    {"objdir-as-tempdir", "objtemp"},
    {"optix-ir", "optix-ir"},
    {"profile", "pg"},
    {"ptx", "ptx"},
    {"relocatable-link", "r"},
    {"relocatable-ptx", "reloc-ptx"},
    {"resource-usage", "res-usage"},
    {"restrict", "restrict"},
    {"run", "run"},
    {"save-temps", "save-temps"},
    {"shared", "shared"},
    {"source-in-ptx", "src-in-ptx"},
    {"use-local-env", "use-local-env"},
    {"use_fast_math", "use_fast_math"},
    {"verbose", "v"},
    {"Wdefault-stream-launch", "Wdefault-stream-launch"},
    {"Wext-lambda-captures-this", "Wext-lambda-captures-this"},
    {"Wmissing-launch-bounds", "Wmissing-launch-bounds"},
    {"Wno-deprecated-declarations", "Wno-deprecated-declarations"},
    {"Wno-deprecated-gpu-targets", "Wno-deprecated-gpu-targets"},
    {"Wreorder", "Wreorder"},
};

/// Finds the option that \p Word starts, and any value that it holds.
static const Option *findOption(StringRef Word,
                                std::optional<StringRef> &Value) {
  StringRef Body = Word.drop_front(Word.starts_with("--") ? 2 : 1);
  auto [Name, AfterEquals] = Body.split('=');
  for (const Option &Candidate : Options) {
    if (Name != Candidate.Long && Name != Candidate.Short)
      continue;
    if (Name.size() < Body.size())
      Value = AfterEquals;
    return &Candidate;
  }
  for (const Option &Candidate : Options) {
    bool TakesJoinedValue =
        Candidate.Short.size() == 1 && Candidate.takesValue() &&
        (isUpper(Candidate.Short[0]) ||
         (Candidate.Short == "t" && all_of(Body.substr(1), isDigit)));
    if (TakesJoinedValue && Word.drop_front().starts_with(Candidate.Short)) {
      Value = Word.drop_front(2);
      return &Candidate;
    }
  }
  return nullptr;
}

/// Splits at the commas that are neither escaped nor between double quotes.
static std::vector<std::string> splitList(StringRef List) {
  std::vector<std::string> Items(1);
  bool Quoted = false;
  for (size_t I = 0; I < List.size(); ++I) {
    if (List.substr(I).starts_with("\\,")) {
      Items.back() += List[++I];
    } else if (List[I] == ',' && !Quoted) {
      Items.emplace_back();
    } else {
      Quoted ^= List[I] == '"';
      Items.back() += List[I];
    }
  }
  llvm::erase(Items, "");
  return Items;
}

static SmallVector<StringRef> splitTargets(StringRef List) {
  SmallVector<StringRef> Names;
  SplitString(List, Names, ",[]\"'\\ ");
  return Names;
}

/// Reads `arch=compute_80,code=[sm_80,sm_86]`. The code is what runs, so it
/// names the targets.
void FlagReader::readCodeSpecification(StringRef Specification) {
  SmallVector<StringRef> Virtual, Real;
  SmallVector<StringRef> *Current = &Virtual;
  for (StringRef Word : splitTargets(Specification)) {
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

Expected<bool> FlagReader::readNvccOption(Words &Input, Dialect Spelling) {
  std::optional<StringRef> Joined;
  const Option *Found = findOption(Input.peek(), Joined);
  if (!Found)
    return false;
  Input.take();

  StringRef Value = Joined.value_or("");
  // Other compilers have -O and -Werror without a value.
  bool ValueIsMissing =
      Found->Meaning == Action::IgnoreValue && Input.peek().starts_with("-");
  if (Found->takesValue() && !Joined && !ValueIsMissing)
    Value = Input.take();

  auto MakeRelocatable = [&] {
    append_range(Result.Flags, std::array{"-fgpu-rdc", "-D__CUDACC_RDC__"});
  };
  switch (Found->Meaning) {
  case Action::Ignore:
  case Action::IgnoreValue:
  case Action::IgnoreOptions:
    break;
  case Action::Define:
    addPreprocessorOption("-D", Found->Macro);
    break;
  case Action::Relocatable:
    MakeRelocatable();
    break;
  case Action::RelocatableIf:
    if (Value == "true")
      MakeRelocatable();
    break;
  case Action::CompileNothing:
    Result.CompilesNothing = true;
    break;
  case Action::NoExceptions:
    Result.Flags.emplace_back("-fno-exceptions");
    break;
  case Action::Preprocessor: {
    std::string Name = ("-" + Found->Short).str();
    // To Clang, and so to many users, a comma is part of a macro.
    if (Spelling == Dialect::Mixed && Name == "-D")
      addPreprocessorOption(Name, Value);
    else
      for (StringRef Item : splitList(Value))
        addPreprocessorOption(Name, Name == "-D" ? Item : Item.trim('"'));
    break;
  }
  case Action::HostOptions:
    // nvcc hands these to a shell.
    if (Error Failure =
            read(splitWords(join(splitList(Value), " ")), Dialect::Host))
      return Failure;
    break;
  case Action::OptionsFile:
    for (StringRef Name : splitList(Value))
      if (Error Failure = readOptionsFile(Name.trim('"'), Dialect::Nvcc))
        return Failure;
    break;
  case Action::Language:
    Result.LanguageIsCuda = Value == "cu" || Value == "cuda";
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
    for (StringRef Name : splitTargets(Value))
      Codes.push_back(Name.str());
    break;
  case Action::GenerateCode:
    readCodeSpecification(Value);
    break;
  }
  return true;
}

} // namespace clang::cuda_launch
