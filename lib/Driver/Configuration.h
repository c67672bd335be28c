//===- Configuration.h - clang-tidy's options for each file ---------------===//

#ifndef CUDA_LAUNCH_DRIVER_CONFIGURATION_H
#define CUDA_LAUNCH_DRIVER_CONFIGURATION_H

#include "clang-tidy/ClangTidyOptions.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/VirtualFileSystem.h"
#include <string>
#include <vector>

namespace clang::cuda_launch {

struct CommandLine;

/// Merges the defaults, `.clang-tidy` files and the command line. Unlike
/// clang-tidy, it does not carry on past a configuration that is broken.
class Configuration {
public:
  /// The `.clang-tidy` files are read from \p Files.
  explicit Configuration(const CommandLine &Flags,
                         llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> Files =
                             llvm::vfs::getRealFileSystem())
      : Flags(Flags), Files(std::move(Files)) {}

  /// The options for the files in \p Folder, which is an absolute path.
  llvm::Expected<tidy::ClangTidyOptions> optionsIn(llvm::StringRef Folder);

private:
  llvm::Expected<std::vector<tidy::ClangTidyOptions>>
  configurationsFor(llvm::StringRef Folder);
  llvm::Expected<tidy::ClangTidyOptions> parseOnce(llvm::StringRef Text,
                                                   llvm::StringRef Source);

  const CommandLine &Flags;
  llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> Files;
  llvm::StringMap<tidy::ClangTidyOptions> ByFolder;
  llvm::StringMap<tidy::ClangTidyOptions> BySource;
};

/// The names of the checks that \p Options turn on, sorted.
std::vector<std::string> enabledChecks(const tidy::ClangTidyOptions &Options);
std::vector<std::string> allChecks();

/// A text that differs between options that can give different results.
std::string describeOptions(const tidy::ClangTidyOptions &Options);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_DRIVER_CONFIGURATION_H
