//===- LaunchingFiles.h - The files that launch the kernels of others -----===//

#ifndef CUDA_LAUNCH_DRIVER_RUN_LAUNCHINGFILES_H
#define CUDA_LAUNCH_DRIVER_RUN_LAUNCHINGFILES_H

#include "Driver/Run/ProjectTree.h"
#include <set>

namespace clang::cuda_launch {

/// Adds to \p Loaded the command that parses \p File as CUDA, if there is one.
bool addCudaCommand(Project &Loaded, ProjectTree &Tree,
                    const std::string &File);

/// A fault in a kernel shows only under a launch. So this adds to \p Loaded the
/// files that it lacks and that launch its kernels, and returns them.
std::set<std::string> addLaunchingFiles(Project &Loaded, ProjectTrees &Trees,
                                        llvm::vfs::FileSystem &Files);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_DRIVER_RUN_LAUNCHINGFILES_H
