//===- NvccFlags.h - nvcc's options, and how they are written -------------===//

#ifndef CUDA_LAUNCH_COMPILATION_NVCCFLAGS_H
#define CUDA_LAUNCH_COMPILATION_NVCCFLAGS_H

#include "Compilation/ShellWords.h"
#include "llvm/ADT/SmallVector.h"
#include <optional>

namespace clang::cuda_launch {

struct NvccOption {
  /// What an option means for the parse. Those that are kept mean nothing for
  /// it, but decide what code nvcc generates.
  enum class Action {
    // These take no value.
    Ignore,
    Keep,
    Define,
    Relocatable,
    CompileNothing,
    NoExceptions,
    // These take one.
    IgnoreValue,
    IgnoreOptions,
    KeepValue,
    KeepOptions,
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

  llvm::StringLiteral Long;
  llvm::StringLiteral Short;
  Action Meaning = Action::Ignore;
  /// The macro of `Action::Define`.
  llvm::StringLiteral Macro = "";

  bool takesValue() const { return Meaning >= Action::IgnoreValue; }
};

/// An option as a command gives it.
struct NvccFlag {
  const NvccOption &Option;
  llvm::StringRef Value;
};

/// Takes nothing if the next word is no option of nvcc.
std::optional<NvccFlag> takeNvccFlag(WordReader &Input);

/// The option whose action is to define \p Macro, or null.
const NvccOption *nvccOptionDefining(llvm::StringRef Macro);

/// Splits at the commas that are neither escaped nor between double quotes.
std::vector<std::string> splitNvccList(llvm::StringRef List);

/// Splits a list such as `[sm_80,sm_86]`, however it is quoted.
llvm::SmallVector<llvm::StringRef> splitNvccTargets(llvm::StringRef List);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_COMPILATION_NVCCFLAGS_H
