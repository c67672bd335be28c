//===- InstalledHeaders.h - The libraries that a file gets from outside ---===//

#ifndef CUDA_LAUNCH_COMPILATION_INSTALLEDHEADERS_H
#define CUDA_LAUNCH_COMPILATION_INSTALLEDHEADERS_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include <optional>
#include <string>
#include <vector>

namespace clang::cuda_launch {

struct Libraries {
  /// The include folders to add, in order.
  std::vector<std::string> Folders;
  /// PyTorch's include folder, whether it is to be added or known.
  std::string PyTorch;
  /// Whether PyTorch is there, but `Python.h` or pybind11 is not.
  bool LacksBindings = false;
};

/// Finds headers in the Python environments.
class InstalledHeaders {
public:
  /// Whether \p Name is a header of a PyTorch that is installed.
  bool isOfPyTorch(llvm::StringRef Name);

  /// What has the \p Missing headers and, if it \p UsesPyTorch, all that
  /// PyTorch needs, for a command that searches the \p Known folders.
  Libraries find(llvm::ArrayRef<std::string> Missing, bool UsesPyTorch,
                 std::vector<std::string> Known);

private:
  llvm::ArrayRef<std::string> folders();

  std::optional<std::vector<std::string>> Folders;
};

/// How to get the header \p Name, if it is PyTorch's or one that PyTorch needs.
llvm::StringRef howToInstall(llvm::StringRef Name);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_COMPILATION_INSTALLEDHEADERS_H
