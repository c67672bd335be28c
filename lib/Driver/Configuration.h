//===- Configuration.h - clang-tidy's options for each file ---------------===//

#ifndef CUDA_LAUNCH_LIB_DRIVER_CONFIGURATION_H
#define CUDA_LAUNCH_LIB_DRIVER_CONFIGURATION_H

#include "clang-tidy/ClangTidyOptions.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/Error.h"
#include <string>
#include <vector>

namespace clang::cuda_launch {

struct CommandLine;

/// Merges the defaults, `.clang-tidy` files and the command line. Unlike
/// clang-tidy, it does not carry on past a configuration that is broken.
class Configuration {
public:
  explicit Configuration(const CommandLine &Flags) : Flags(Flags) {}

  /// The options for the files in \p Folder, which is an absolute path.
  llvm::Expected<tidy::ClangTidyOptions> optionsIn(llvm::StringRef Folder);

private:
  const CommandLine &Flags;
  llvm::StringMap<tidy::ClangTidyOptions> ByFolder;
  llvm::StringMap<tidy::ClangTidyOptions> BySource;
};

/// The names of the checks that \p Options turn on, sorted.
std::vector<std::string> enabledChecks(const tidy::ClangTidyOptions &Options);
std::vector<std::string> allChecks();

/// A text that differs between options that can give different results.
std::string describeOptions(const tidy::ClangTidyOptions &Options);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_LIB_DRIVER_CONFIGURATION_H
