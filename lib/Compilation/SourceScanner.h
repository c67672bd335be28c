//===- SourceScanner.h - What a file's text says of its flags -------------===//

#ifndef CUDA_LAUNCH_COMPILATION_SOURCESCANNER_H
#define CUDA_LAUNCH_COMPILATION_SOURCESCANNER_H

#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/VirtualFileSystem.h"
#include <string>
#include <vector>

namespace clang::cuda_launch {

/// From all branches of a file's conditionals.
struct ScannedSource {
  struct Include {
    std::string Name;
    bool IsAngled;
  };

  std::vector<Include> Includes;
  /// The macros that it tests, and those that it defines, which by their names
  /// turn on a project's CUDA code.
  std::vector<std::string> TestedSwitches, DefinedSwitches;
  /// Whether it has a keyword or includes a header that came with C++20.
  bool SuggestsCpp20 = false;
};

/// Whether \p Macro is named as `GPU`, `USE_CUDA` and `LIB_CUDA_ENABLED` are.
bool isCudaSwitch(llvm::StringRef Macro);

/// Reads each file once. One that cannot be read is empty.
class SourceScanner {
public:
  explicit SourceScanner(llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> Files =
                             llvm::vfs::getRealFileSystem())
      : Files(std::move(Files)) {}

  const ScannedSource &scan(llvm::StringRef File);
  /// Its identifiers, less the keywords.
  const llvm::StringSet<> &namesIn(llvm::StringRef File);
  llvm::vfs::FileSystem &files() const { return *Files; }

private:
  llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> Files;
  llvm::StringMap<ScannedSource> Scanned;
  llvm::StringMap<llvm::StringSet<>> Names;
};

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_COMPILATION_SOURCESCANNER_H
