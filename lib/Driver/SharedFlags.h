//===- SharedFlags.h - What files must agree in to share a layer ----------===//

#ifndef CUDA_LAUNCH_DRIVER_SHAREDFLAGS_H
#define CUDA_LAUNCH_DRIVER_SHAREDFLAGS_H

#include "clang/Tooling/CompilationDatabase.h"
#include <string>
#include <vector>

namespace clang::cuda_launch {

/// A command without its file. Build systems spell the same flags in many ways,
/// such as from each target's own folder; here they compare equal.
struct SharedFlags {
  explicit SharedFlags(const tooling::CompileCommand &Command);

  /// Equal for commands that parse an included header alike.
  std::string Key;
  /// The real paths where project headers are sought, in order.
  std::vector<std::string> QuotedFolders;
  std::vector<std::string> AngledFolders;
};

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_DRIVER_SHAREDFLAGS_H
