//===- PythonEnvironment.h - The headers that pip and conda install -------===//

#ifndef CUDA_LAUNCH_COMPILATION_PYTHONENVIRONMENT_H
#define CUDA_LAUNCH_COMPILATION_PYTHONENVIRONMENT_H

#include <string>
#include <vector>

namespace clang::cuda_launch {

/// A virtual or conda environment, or an installation of Python.
struct PythonEnvironment {
  std::string Prefix;

  /// The include folders of NVIDIA's wheels.
  std::vector<std::string> cudaIncludeDirs() const;
  /// Those of all packages, then Python's own, then the prefix's.
  std::vector<std::string> includeDirs() const;
};

/// The active environments, then the Pythons on `PATH`, then the user's own
/// packages, then this program's prefix. They are told by their folders: no
/// Python is run.
std::vector<PythonEnvironment> findPythonEnvironments();

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_COMPILATION_PYTHONENVIRONMENT_H
