//===- StarterFiles.h - The configuration that --init writes --------------===//

#ifndef CUDA_LAUNCH_COMPILATION_STARTERFILES_H
#define CUDA_LAUNCH_COMPILATION_STARTERFILES_H

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"
#include <string>
#include <vector>

namespace clang::cuda_launch {

struct StarterFile {
  std::string Path;
  /// False if the file was there already, and so was left alone.
  bool Written;
};

/// Writes a starting `.clang-tidy` and `compile_flags.txt` in \p Directory.
llvm::Expected<std::vector<StarterFile>>
writeStarterFiles(llvm::StringRef Directory);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_COMPILATION_STARTERFILES_H
