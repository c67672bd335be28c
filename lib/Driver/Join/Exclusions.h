//===- Exclusions.h - The files that --exclude names ----------------------===//

#ifndef CUDA_LAUNCH_DRIVER_JOIN_EXCLUSIONS_H
#define CUDA_LAUNCH_DRIVER_JOIN_EXCLUSIONS_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/GlobPattern.h"
#include <string>
#include <vector>

namespace clang::cuda_launch {

class Exclusions {
public:
  /// \p Globs must outlive the result.
  static llvm::Expected<Exclusions> create(llvm::ArrayRef<std::string> Globs);

  /// Whether a glob matches \p File or a folder that holds it, by its absolute
  /// path, its path from the working directory or \p Root, or its name.
  bool contains(llvm::StringRef File, llvm::StringRef Root) const;

private:
  std::vector<llvm::GlobPattern> Patterns;
  std::vector<llvm::GlobPattern> Absolute;
  /// The globs as plain paths, for those such as "../vendor".
  std::vector<std::string> Paths;
};

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_DRIVER_JOIN_EXCLUSIONS_H
