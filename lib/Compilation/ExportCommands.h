//===- ExportCommands.h - Writes a database for Clang's tools -------------===//

#ifndef CUDA_LAUNCH_COMPILATION_EXPORTCOMMANDS_H
#define CUDA_LAUNCH_COMPILATION_EXPORTCOMMANDS_H

#include "Compilation/Project.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"
#include <string>

namespace clang::cuda_launch {

/// Writes the commands of \p Loaded to `compile_commands.json` in \p Directory,
/// which is made if need be, and returns the file's path. Refuses to replace a
/// database that \p Loaded was read from.
llvm::Expected<std::string> exportCompileCommands(const Project &Loaded,
                                                  llvm::StringRef Directory);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_COMPILATION_EXPORTCOMMANDS_H
