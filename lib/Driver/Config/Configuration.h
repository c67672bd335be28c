//===- Configuration.h - clang-tidy's options for each file ---------------===//

#ifndef CUDA_LAUNCH_DRIVER_CONFIG_CONFIGURATION_H
#define CUDA_LAUNCH_DRIVER_CONFIG_CONFIGURATION_H

#include "clang-tidy/ClangTidyOptions.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/VirtualFileSystem.h"
#include <optional>
#include <string>
#include <vector>

namespace clang::cuda_launch {

/// What the command line says about the checks. It overrides the files.
struct ConfigFlags {
  std::optional<std::string> Checks;
  std::optional<std::string> Config;
  std::string ConfigFile;
  std::optional<std::string> HeaderFilter;
  std::optional<std::string> WarningsAsErrors;
  std::optional<std::string> Arch;
  std::optional<bool> Strict;
  std::vector<std::string> ExtraArgs;
};

/// Merges the defaults, `.clang-tidy` files and the command line. A file that
/// is broken or cannot be read is an error. That rules out clang-tidy's
/// FileOptionsProvider, which prints a complaint and takes the parent folder's.
class Configuration {
public:
  /// The `.clang-tidy` files are read from \p Files.
  explicit Configuration(const ConfigFlags &Flags,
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

  const ConfigFlags &Flags;
  llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> Files;
  llvm::StringMap<tidy::ClangTidyOptions> ByFolder;
  llvm::StringMap<tidy::ClangTidyOptions> BySource;
};

/// A text that differs between options that can give different results.
std::string describeOptions(const tidy::ClangTidyOptions &Options);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_DRIVER_CONFIG_CONFIGURATION_H
