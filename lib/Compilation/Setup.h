//===- Setup.h - Files that prepare a project for other tools -------------===//

#ifndef CUDA_LAUNCH_COMPILATION_SETUP_H
#define CUDA_LAUNCH_COMPILATION_SETUP_H

#include "Compilation/Project.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"
#include <string>
#include <vector>

namespace clang::cuda_launch {

/// Writes the commands of \p Loaded to `compile_commands.json` in \p Directory,
/// which is made if need be, and returns the file's path. Refuses to replace a
/// database that \p Loaded was read from.
llvm::Expected<std::string> exportCompileCommands(const Project &Loaded,
                                                  llvm::StringRef Directory);

struct StarterFile {
  std::string Path;
  /// False if the file was there already, and so was left alone.
  bool Written;
};

/// Writes a starting `.clang-tidy` and `.clangd` in \p Directory.
llvm::Expected<std::vector<StarterFile>>
writeStarterFiles(llvm::StringRef Directory);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_COMPILATION_SETUP_H
