//===- RegisterCounter.h - The registers of kernels, from nvcc ------------===//

#ifndef CUDA_LAUNCH_DRIVER_RUN_REGISTERCOUNTER_H
#define CUDA_LAUNCH_DRIVER_RUN_REGISTERCOUNTER_H

#include "Compilation/NvccCommand.h"
#include "Compilation/NvccOutput.h"
#include "Driver/Files/DependencyLog.h"
#include "Driver/Results/FileResult.h"
#include "Driver/Run/Cache.h"
#include "Driver/Run/WorkerPool.h"
#include <map>

namespace clang::cuda_launch {

/// Has nvcc compile a file once for each target, unless the cache knows what it
/// would say.
class RegisterCounter {
public:
  /// \p Files has the text that is analysed. All that the counts depend on is
  /// added to \p Log.
  RegisterCounter(llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> Files,
                  RecordingFileSystem &Log, Cache &Store, WorkerLimits Limits)
      : Files(std::move(Files)), Log(Log), Store(Store), Limits(Limits) {}

  /// Empty unless \p Command names nvcc, and nvcc compiles that very text.
  const RegisterCounts &countsFor(const tooling::CompileCommand &Command,
                                  const Target &Device);

  const MissingCounts &missing() const { return Missing; }

private:
  llvm::Expected<RegisterCounts> count(const tooling::CompileCommand &Command,
                                       const Target &Device);
  llvm::Expected<WorkerOutput> findOrRun(const NvccCommand &Command);
  RegisterCounts withholdAsUnsaved();

  llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> Files;
  RecordingFileSystem &Log;
  Cache &Store;
  WorkerLimits Limits;
  std::map<std::pair<std::string, const Target *>, RegisterCounts> Known;
  MissingCounts Missing;
};

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_DRIVER_RUN_REGISTERCOUNTER_H
