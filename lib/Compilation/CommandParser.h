//===- CommandParser.h - Reads a compiler's command line ------------------===//

#ifndef CUDA_LAUNCH_COMPILATION_COMMANDPARSER_H
#define CUDA_LAUNCH_COMPILATION_COMMANDPARSER_H

#include "Compilation/Invocation.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/VirtualFileSystem.h"

namespace clang::cuda_launch {

/// Reads a command of nvcc or Clang that runs in \p Directory, perhaps behind a
/// wrapper such as ccache. Files of options are read from \p Files.
llvm::Expected<Invocation> parseCommand(llvm::ArrayRef<std::string> CommandLine,
                                        llvm::StringRef Directory,
                                        llvm::vfs::FileSystem &Files);

/// Adds a user's \p Flags, in either compiler's spelling, to \p Result. Targets
/// among them replace those that it had.
llvm::Error addUserFlags(llvm::ArrayRef<std::string> Flags,
                         llvm::StringRef Directory,
                         llvm::vfs::FileSystem &Files, Invocation &Result);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_COMPILATION_COMMANDPARSER_H
