//===- NvccOutput.h - Reads what nvcc prints ------------------------------===//

#ifndef CUDA_LAUNCH_COMPILATION_NVCCOUTPUT_H
#define CUDA_LAUNCH_COMPILATION_NVCCOUTPUT_H

#include "llvm/ADT/StringMap.h"
#include <optional>
#include <string>
#include <vector>

namespace clang::cuda_launch {

/// The registers that a thread of each kernel uses.
class RegisterCounts {
public:
  RegisterCounts() = default;
  /// Reads the \p Output of `-Xptxas -v`.
  explicit RegisterCounts(llvm::StringRef Output);

  /// \p LinkerName may be as Clang or as nvcc mangles it.
  std::optional<unsigned> of(llvm::StringRef LinkerName) const;

private:
  llvm::StringMap<unsigned> BySourceName;
};

/// The line of \p Output that best says why nvcc failed.
llvm::StringRef firstNvccError(llvm::StringRef Output);

/// The files that the \p Rule of `-MD` depends on.
std::vector<std::string> prerequisitesOf(llvm::StringRef Rule);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_COMPILATION_NVCCOUTPUT_H
