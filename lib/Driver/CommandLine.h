//===- CommandLine.h - What the user asked for ----------------------------===//

#ifndef CUDA_LAUNCH_DRIVER_COMMANDLINE_H
#define CUDA_LAUNCH_DRIVER_COMMANDLINE_H

#include "Compilation/Project.h"
#include "Driver/Config/Configuration.h"
#include "Driver/Files/SourceBuffers.h"
#include "Driver/Fix/FixMode.h"
#include "Driver/Formats/OutputFormat.h"
#include "Driver/Run/Scheduler.h"
#include "llvm/Support/Error.h"
#include <optional>
#include <string>
#include <vector>

namespace clang::cuda_launch {

enum ExitCode { ExitClean = 0, ExitFindings = 1, ExitTrouble = 2 };

struct CommandLine {
  // What to do other than lint.
  bool Init = false;
  bool ListChecks = false;
  bool ListLaunches = false;
  bool ListCeilings = false;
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
  /// What an editor holds, to be read in place of the files on disk.
  FileTexts Unsaved;

  // Which checks.
  ConfigFlags Tidy;

  // Which findings.
  std::string Baseline;
  std::string WriteBaseline;
  std::string Since;

  // What to do with them.
  const OutputFormat *Format = &TextFormat;
  std::string Output = "-";
  std::string ExportFixes;
  /// The fixes to export, to print as a patch, or else to apply.
  FixMode Fix = FixMode::None;
  bool Diff = false;
  bool Quiet = false;

  // How to run.
  RunOptions Run;
  /// Empty for no cache.
  std::string CacheDir;
  uint64_t CacheBytes = 0;
};

/// An error that the user has already been told about.
class AlreadyReported : public llvm::ErrorInfo<AlreadyReported> {
public:
  static char ID;

  void log(llvm::raw_ostream &) const override {}
  std::error_code convertToErrorCode() const override {
    return llvm::inconvertibleErrorCode();
  }
};

/// Prints and exits for `--help` and `--version`.
llvm::Expected<CommandLine>
parseCommandLine(llvm::ArrayRef<const char *> Arguments);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_DRIVER_COMMANDLINE_H
