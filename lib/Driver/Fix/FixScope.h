//===- FixScope.h - The files that fixes may edit -------------------------===//

#ifndef CUDA_LAUNCH_DRIVER_FIX_FIXSCOPE_H
#define CUDA_LAUNCH_DRIVER_FIX_FIXSCOPE_H

#include "Compilation/Project.h"
#include <set>
#include <string>

namespace clang::cuda_launch {

/// The repositories of the paths that the user named, less their submodules.
/// Outside git it is the working directory, or else the named folder.
class FixScope {
public:
  FixScope(const ProjectRequest &Request, const Project &Loaded);

  /// \p File is absolute, and free of symbolic links.
  bool contains(llvm::StringRef File) const;

private:
  void addProjectOf(llvm::StringRef Path);

  std::set<std::string> Repositories;
  std::set<std::string> Folders;
};

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_DRIVER_FIX_FIXSCOPE_H
