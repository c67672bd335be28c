//===- NvccFlags.cpp - nvcc's options, and how they are written -----------===//

#include "Compilation/NvccFlags.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace clang::cuda_launch {

using Action = NvccOption::Action;

static constexpr NvccOption Options[] = {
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

    {"allow-unsupported-compiler", "allow-unsupported-compiler", Action::Keep},
    {"cicc-options", "Xcicc", Action::KeepOptions},
    {"compiler-bindir", "ccbin", Action::KeepValue},
    {"device-stack-protector", "device-stack-protector", Action::KeepValue},
    {"dopt", "dopt", Action::KeepValue},
    {"extra-device-vectorization", "extra-device-vectorization", Action::Keep},
    {"fmad", "fmad", Action::KeepValue},
    {"ftz", "ftz", Action::KeepValue},
    {"jump-table-density", "jtd", Action::KeepValue},
    {"maxrregcount", "maxrregcount", Action::KeepValue},
    {"no-host-device-initializer-list", "nohdinitlist", Action::Keep},
    {"no-host-device-move-forward", "nohdmoveforward", Action::Keep},
    {"Ofast-compile", "Ofc", Action::KeepValue},
    {"optimize", "O", Action::KeepValue},
    {"prec-div", "prec-div", Action::KeepValue},
    {"prec-sqrt", "prec-sqrt", Action::KeepValue},
    {"ptxas-options", "Xptxas", Action::KeepOptions},
    {"restrict", "restrict", Action::Keep},
    {"use_fast_math", "use_fast_math", Action::Keep},

    // The value of these is for another tool, and may look like an option.
    {"archive-options", "Xarchive", Action::IgnoreOptions},
    {"cudafe-options", "Xcudafe", Action::IgnoreOptions},
    {"fatbin-options", "Xfatbin", Action::IgnoreOptions},
    {"linker-options", "Xlinker", Action::IgnoreOptions},
    {"nvlink-options", "Xnvlink", Action::IgnoreOptions},
    {"run-args", "run-args", Action::IgnoreOptions},

    {"archiver-binary", "arbin", Action::IgnoreValue},
    {"brief-diagnostics", "brief-diag", Action::IgnoreValue},
    {"compress-mode", "compress-mode", Action::IgnoreValue},
    {"cudadevrt", "cudadevrt", Action::IgnoreValue},
    {"cudart", "cudart", Action::IgnoreValue},
    {"dependency-drive-prefix", "ddp", Action::IgnoreValue},
    {"dependency-output", "MF", Action::IgnoreValue},
    {"dependency-target-name", "MT", Action::IgnoreValue},
    {"device-entity-has-hidden-visibility",
     "device-entity-has-hidden-visibility", Action::IgnoreValue},
    {"diag-error", "diag-error", Action::IgnoreValue},
    {"diag-suppress", "diag-suppress", Action::IgnoreValue},
    {"diag-warn", "diag-warn", Action::IgnoreValue},
    {"drive-prefix", "dp", Action::IgnoreValue},
    {"entries", "e", Action::IgnoreValue},
    {"fdevice-time-trace", "fdevice-time-trace", Action::IgnoreValue},
    {"frandom-seed", "frandom-seed", Action::IgnoreValue},
    {"ftemplate-backtrace-limit", "ftemplate-backtrace-limit",
     Action::IgnoreValue},
    {"host-linker-script", "hls", Action::IgnoreValue},
    {"input-drive-prefix", "idp", Action::IgnoreValue},
    {"keep-dir", "keep-dir", Action::IgnoreValue},
    {"libdevice-directory", "ldir", Action::IgnoreValue},
    {"library", "l", Action::IgnoreValue},
    {"library-path", "L", Action::IgnoreValue},
    {"machine", "m", Action::IgnoreValue},
    {"optimization-info", "opt-info", Action::IgnoreValue},
    {"output-directory", "odir", Action::IgnoreValue},
    {"output-file", "o", Action::IgnoreValue},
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
    {"objdir-as-tempdir", "objtemp"},
    {"optix-ir", "optix-ir"},
    {"profile", "pg"},
    {"ptx", "ptx"},
    {"relocatable-link", "r"},
    {"relocatable-ptx", "reloc-ptx"},
    {"resource-usage", "res-usage"},
    {"run", "run"},
    {"save-temps", "save-temps"},
    {"shared", "shared"},
    {"source-in-ptx", "src-in-ptx"},
    {"use-local-env", "use-local-env"},
    {"verbose", "v"},
    {"Wdefault-stream-launch", "Wdefault-stream-launch"},
    {"Wext-lambda-captures-this", "Wext-lambda-captures-this"},
    {"Wmissing-launch-bounds", "Wmissing-launch-bounds"},
    {"Wno-deprecated-declarations", "Wno-deprecated-declarations"},
    {"Wno-deprecated-gpu-targets", "Wno-deprecated-gpu-targets"},
    {"Wreorder", "Wreorder"},
};

static const NvccOption *findByName(StringRef Name) {
  const auto *Found = find_if(Options, [&](const NvccOption &Option) {
    return Name == Option.Long || Name == Option.Short;
  });
  return Found == std::end(Options) ? nullptr : Found;
}

const NvccOption *nvccOptionDefining(StringRef Macro) {
  const auto *Found = find_if(Options, [&](const NvccOption &Option) {
    return Option.Meaning == Action::Define && Option.Macro == Macro;
  });
  return Found == std::end(Options) ? nullptr : Found;
}

/// The option of a word that runs on into its value, as `-DX` and `-t4` do.
static const NvccOption *findByLetter(StringRef Word) {
  const StringRef Letter = Word.substr(1, 1);
  const bool MayBeJoined = all_of(Letter, isUpper) ||
                           (Letter == "t" && all_of(Word.substr(2), isDigit));
  const NvccOption *Option = MayBeJoined ? findByName(Letter) : nullptr;
  return Option && Option->takesValue() ? Option : nullptr;
}

/// Takes the value of \p Option from the next word, if it has one there.
static StringRef takeSeparateValue(const NvccOption &Option,
                                   WordReader &Input) {
  // Other compilers have -O and -Werror without a value.
  const bool IsLeftOut =
      is_contained({Action::IgnoreValue, Action::KeepValue}, Option.Meaning) &&
      Input.peek().starts_with("-");
  return Option.takesValue() && !IsLeftOut ? Input.take() : StringRef();
}

std::optional<NvccFlag> takeNvccFlag(WordReader &Input) {
  const StringRef Word = Input.peek();
  const auto [Name, Value] =
      Word.drop_front(Word.starts_with("--") ? 2 : 1).split('=');
  if (const NvccOption *Option = findByName(Name)) {
    Input.take();
    return NvccFlag{*Option, Word.contains('=')
                                 ? Value
                                 : takeSeparateValue(*Option, Input)};
  }
  if (const NvccOption *Option = findByLetter(Word))
    return NvccFlag{*Option, Input.take().drop_front(2)};
  return std::nullopt;
}

std::vector<std::string> splitNvccList(StringRef List) {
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

SmallVector<StringRef> splitNvccTargets(StringRef List) {
  SmallVector<StringRef> Names;
  SplitString(List, Names, ",[]\"'\\ ");
  return Names;
}

} // namespace clang::cuda_launch
