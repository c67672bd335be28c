//===- FlagsFile.h - Finds and reads compile_flags.txt --------------------===//

#ifndef CUDA_LAUNCH_COMPILATION_FLAGSFILE_H
#define CUDA_LAUNCH_COMPILATION_FLAGSFILE_H

#include "Compilation/Invocation.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"
#include <optional>
#include <string>

namespace clang::cuda_launch {

inline constexpr llvm::StringLiteral FlagsFileName = "compile_flags.txt";

/// The nearest one above \p Source, up to the root of the repository.
std::optional<std::string> findFlagsFile(llvm::StringRef Source);

/// Adds the flags in the file \p Path to \p Result, as a user's flags are.
llvm::Error addFlagsFile(llvm::StringRef Path, Invocation &Result);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_COMPILATION_FLAGSFILE_H
