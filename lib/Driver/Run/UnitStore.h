//===- UnitStore.h - The syntax trees of other files ----------------------===//

#ifndef CUDA_LAUNCH_DRIVER_RUN_UNITSTORE_H
#define CUDA_LAUNCH_DRIVER_RUN_UNITSTORE_H

#include "Driver/Files/DependencyLog.h"
#include "Driver/Frontend/RunClang.h"
#include "Driver/Run/Cache.h"
#include "Driver/Run/WorkerPool.h"
#include "Program/UnitSource.h"

namespace clang::cuda_launch {

/// The name in \p Store of the layer that has \p Source on top of \p Below, for
/// the flags \p FlagsKey.
std::string layerName(const Cache &Store, llvm::StringRef FlagsKey,
                      llvm::ArrayRef<PchLayer> Below, llvm::StringRef Source,
                      bool SkipBodies);

/// Another file is precompiled whole, in a process of its own, and then read
/// lazily. So it is parsed once for all the files that lead to it, a crash
/// costs only that unit, and little of it takes up memory.
class UnitStore {
public:
  struct Settings {
    WorkerLimits Limits;
    bool SkipBodies;
  };

  /// All that the units depend on is added to \p Log.
  UnitStore(const llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> &Files,
            RecordingFileSystem &Log, Cache &Store, Settings How)
      : Files(Files), Checker(Files), Log(Log), Store(Store), How(How) {}

  /// Null if the file does not compile.
  std::unique_ptr<ParsedFile> load(const tooling::CompileCommand &Command);
  /// Why that is.
  Failure explain(const tooling::CompileCommand &Command);

private:
  std::optional<PchLayer> findOrMake(const ParseRequest &Request,
                                     std::string Source);
  std::optional<WorkerOutput>
  inProcess(llvm::unique_function<void(llvm::raw_ostream &)> Work) const;

  llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> Files;
  DependencyChecker Checker;
  RecordingFileSystem &Log;
  Cache &Store;
  Settings How;
  /// Files that share their flags share a prelude, also without a cache.
  llvm::StringMap<WorkerOutput> Preludes;
};

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_DRIVER_RUN_UNITSTORE_H
