//===- Toolkit.h - Finds the headers of a CUDA Toolkit --------------------===//

#ifndef CUDA_LAUNCH_COMPILATION_TOOLKIT_H
#define CUDA_LAUNCH_COMPILATION_TOOLKIT_H

#include "Compilation/PythonEnvironment.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/VersionTuple.h"
#include <optional>
#include <string>
#include <vector>

namespace clang::cuda_launch {

struct Toolkit {
  /// The folder of `cuda_runtime.h`, then any others, such as CCCL's.
  std::vector<std::string> IncludeDirs;
  llvm::VersionTuple Version;
  /// The folder that holds `bin`, if the toolkit has programs.
  std::string Root;
};

/// The toolkit at \p Root, in NVIDIA's, conda's or a distribution's layout.
llvm::Expected<Toolkit> toolkitAt(llvm::StringRef Root);

/// The toolkit that NVIDIA's wheels make up. It takes several, and PyTorch
/// brings only some of them.
llvm::Expected<Toolkit> toolkitInWheels(const PythonEnvironment &Environment);

/// The toolkit of \p Compiler if that is the path of an nvcc. Otherwise that of
/// `CUDA_PATH`, `CUDA_HOME`, the nvcc on `PATH`, the conda environment,
/// NVIDIA's wheels, the usual places or this program's prefix, in this order.
/// The error says how to get one.
llvm::Expected<Toolkit> findToolkit(llvm::StringRef Compiler);

/// The absolute path of \p Compiler if that is an nvcc, or else of the nvcc of
/// \p Cuda, or else of the one on `PATH`.
std::optional<std::string> findNvcc(llvm::StringRef Compiler,
                                    const Toolkit &Cuda);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_COMPILATION_TOOLKIT_H
