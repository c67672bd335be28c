//===- CommandLine.h - What the user asked for ----------------------------===//

#ifndef CUDA_LAUNCH_DRIVER_COMMANDLINE_H
#define CUDA_LAUNCH_DRIVER_COMMANDLINE_H

#include "Compilation/Project.h"
#include "Driver/WorkerPool.h"
#include "llvm/Support/Error.h"
#include <optional>
#include <string>
#include <vector>

namespace clang::cuda_launch {

enum ExitCode { ExitClean = 0, ExitFindings = 1, ExitTrouble = 2 };

enum class Format { Text, Json, Sarif, GitHub, GitLab };
enum class FixMode { None, Warnings, WarningsAndNotes };

struct CommandLine {
  // What to do other than lint.
  bool Init = false;
  bool ListChecks = false;
  bool ListLaunches = false;
  std::optional<std::string> Explain;
  std::string ExportCommands;
  /// The compiler's command that follows `--launcher`.
  std::vector<std::string> Compiler;

  // Which files.
  ProjectRequest Project;
  std::vector<std::string> Exclude;
  /// Counts from 1.
  unsigned Shard = 1;
  unsigned Shards = 1;

  // Which checks. These override the configuration.
  std::optional<std::string> Checks;
  std::optional<std::string> Config;
  std::string ConfigFile;
  std::optional<std::string> HeaderFilter;
  std::optional<std::string> WarningsAsErrors;
  std::optional<std::string> Arch;
  std::optional<bool> Strict;
  std::vector<std::string> ExtraArgs;

  // Which findings.
  std::string Baseline;
  std::string WriteBaseline;
  std::string Since;

  // What to do with them.
  Format OutputFormat = Format::Text;
  std::string Output = "-";
  std::string ExportFixes;
  /// The fixes to export, to print as a patch, or else to apply.
  FixMode Fix = FixMode::None;
  bool Diff = false;
  bool Quiet = false;
  bool Verbose = false;

  // How to run.
  WorkerLimits Limits;
  /// Empty for no cache.
  std::string CacheDir;
  uint64_t CacheBytes = 0;
  bool SkipBodies = true;
  bool Precompile = true;
};

/// Prints and exits for `--help` and `--version`.
llvm::Expected<CommandLine>
parseCommandLine(llvm::ArrayRef<const char *> Arguments);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_DRIVER_COMMANDLINE_H
