//===- FileJob.h - One file to analyse, and how ---------------------------===//

#ifndef CUDA_LAUNCH_DRIVER_RESULTS_FILEJOB_H
#define CUDA_LAUNCH_DRIVER_RESULTS_FILEJOB_H

#include "Driver/Results/FileResult.h"
#include "Driver/Results/WorkerOutput.h"
#include "clang-tidy/ClangTidyOptions.h"
#include "clang/Tooling/CompilationDatabase.h"
#include "llvm/ADT/StringMap.h"

namespace clang::cuda_launch {

struct FileJob {
  tooling::CompileCommand Command;
  tidy::ClangTidyOptions Options;

  // What the latest analysis gave.
  FileResult Result;
  bool FromCache = false;
  /// What a worker or the cache delivered, with its dependency log.
  std::optional<WorkerOutput> Output;
  /// Real paths and the digests of their content. Kept only for fixing.
  llvm::StringMap<std::string> FilesRead;
};

/// A file that the analysis of a job has parsed beside its own.
struct OtherUnit {
  const FileJob *User;
  std::string File;
  /// Empty for the host pass.
  std::string Device;
};

/// Adds the extra arguments of \p Options to \p Command.
FileJob makeJob(tooling::CompileCommand Command,
                tidy::ClangTidyOptions Options);

/// Renews the results of some jobs.
using Analyser = llvm::function_ref<void(llvm::ArrayRef<FileJob *>)>;

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_DRIVER_RESULTS_FILEJOB_H
