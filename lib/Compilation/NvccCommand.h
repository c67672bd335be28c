//===- NvccCommand.h - From a command for Clang back to one for nvcc ------===//

#ifndef CUDA_LAUNCH_COMPILATION_NVCCCOMMAND_H
#define CUDA_LAUNCH_COMPILATION_NVCCCOMMAND_H

#include "Arch/Target.h"
#include "clang/Tooling/CompilationDatabase.h"
#include "llvm/Support/Error.h"

namespace clang::cuda_launch {

/// Compiles the device code of a file, and prints its kernels' registers.
struct NvccCommand {
  std::string Directory;
  /// From the program to the source. They name no output.
  std::vector<std::string> Words;
  /// The include folders that the words name.
  std::vector<std::string> SearchPath;
  /// Whether it is open if the device code is relocatable. The words assume
  /// that it is not.
  bool MayNeedRelocation = false;
};

/// A flag for Clang that changes no parse, but holds \p Nvcc and the \p Options
/// that Clang has no use for. So they go wherever the command goes, and are
/// part of the key of its result.
std::string flagForNvcc(llvm::StringRef Nvcc,
                        llvm::ArrayRef<std::string> Options);

/// Whether \p Command has such a flag.
bool namesNvcc(const tooling::CompileCommand &Command);

/// Translates a \p Command that names nvcc. For the most permissive target, the
/// choice is left to nvcc.
llvm::Expected<NvccCommand>
translateForNvcc(const tooling::CompileCommand &Command, const Target &Device);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_COMPILATION_NVCCCOMMAND_H
