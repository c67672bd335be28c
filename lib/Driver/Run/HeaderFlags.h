//===- HeaderFlags.h - The flags that decide how a header parses ----------===//

#ifndef CUDA_LAUNCH_DRIVER_RUN_HEADERFLAGS_H
#define CUDA_LAUNCH_DRIVER_RUN_HEADERFLAGS_H

#include "Support/HeaderLookup.h"
#include "clang/Tooling/CompilationDatabase.h"
#include <string>

namespace clang::cuda_launch {

/// A command without its file. Build systems spell the same flags in many ways,
/// such as from each target's own folder; here they compare equal.
struct HeaderFlags {
  explicit HeaderFlags(const tooling::CompileCommand &Command);

  /// Whether the command takes \p Header for a system header by its name.
  bool isOfLibrary(llvm::StringRef Header) const;

  /// Equal for commands that parse an included header alike.
  std::string Key;
  /// With real paths.
  IncludePath Folders;
  std::vector<std::string> LibraryPrefixes;
};

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_DRIVER_RUN_HEADERFLAGS_H
