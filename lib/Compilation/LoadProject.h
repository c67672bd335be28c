//===- LoadProject.h - The files to lint, and their commands --------------===//

#ifndef CUDA_LAUNCH_COMPILATION_LOADPROJECT_H
#define CUDA_LAUNCH_COMPILATION_LOADPROJECT_H

#include "Compilation/Project.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"

namespace clang::cuda_launch {

/// Finds the CUDA files that \p Request means, and a command for each. Finding
/// none is not an error. An error is one line that names the file and the
/// cause.
llvm::Expected<Project> loadProject(const ProjectRequest &Request);

/// The same for the CUDA sources of one compiler command, which starts with the
/// compiler and runs in the working directory. A command that compiles no CUDA,
/// such as a link, has none.
llvm::Expected<Project> loadCommand(llvm::ArrayRef<std::string> CommandLine,
                                    bool NeedsNvcc = false);

/// The same for one file, whose absolute \p Path need not exist yet. There is
/// at least one command. \p BuildDir is as in a request.
llvm::Expected<Project> loadFile(llvm::StringRef Path,
                                 llvm::StringRef BuildDir);

/// The same for the files of \p Request, whose absolute paths need not exist.
llvm::Expected<Project> loadFiles(const ProjectRequest &Request);

/// The same for those of the files of \p Request that are built as CUDA.
llvm::Expected<Project> loadCudaFiles(const ProjectRequest &Request);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_COMPILATION_LOADPROJECT_H
