//===- Invocation.h - What a compiler's command line means ----------------===//

#ifndef CUDA_LAUNCH_COMPILATION_INVOCATION_H
#define CUDA_LAUNCH_COMPILATION_INVOCATION_H

#include "Arch/Target.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/StringRef.h"
#include <optional>
#include <set>
#include <string>
#include <vector>

namespace clang::cuda_launch {

/// The part of a command that bears on how its source is parsed.
struct Invocation {
  /// nvcc's `-arch=all` and `-arch=all-major`, which depend on the toolkit.
  enum class Wildcard { None, Major, All };

  std::string Compiler;
  bool IsClang = false;
  /// In Clang's spelling, with absolute include folders.
  std::vector<std::string> Flags;
  /// Those of nvcc that bear only on the code that it generates.
  std::vector<std::string> NvccOptions;
  /// The words that are neither options nor their values.
  std::vector<std::string> Inputs;
  /// The files of options that were read.
  std::vector<std::string> OptionsFiles;
  /// Compute capabilities, such as 86. Unknown targets are left out.
  std::set<unsigned> Targets;
  /// The narrowest variant of each, which is the one that its chip runs.
  llvm::DenseMap<unsigned, Variant> Variants;
  /// Whether a target is spelled just as CMake spells CUDA 13's default.
  bool NamesCMakeDefault = false;
  Wildcard MoreTargets = Wildcard::None;
  /// Clang's `--cuda-path`.
  std::string ToolkitRoot;
  /// Whether `-x` names CUDA, if it is there.
  std::optional<bool> LanguageIsCuda;
  /// The command stops before compiling, as `-E`, `-M` and `--dryrun` do.
  bool CompilesNothing = false;

  bool treatsAsCuda(llvm::StringRef File) const;
};

/// The folders that the \p Flags of an invocation add with one of \p Options.
std::vector<std::string> includeDirs(llvm::ArrayRef<std::string> Flags,
                                     llvm::ArrayRef<llvm::StringRef> Options);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_COMPILATION_INVOCATION_H
