//===- LayerStore.h - Precompiled layers, and where they are kept ---------===//

#ifndef CUDA_LAUNCH_DRIVER_RUN_LAYERSTORE_H
#define CUDA_LAUNCH_DRIVER_RUN_LAYERSTORE_H

#include "Driver/Files/DependencyLog.h"
#include "Driver/Frontend/RunClang.h"
#include "Driver/Run/Cache.h"
#include "Driver/Run/LeadingIncludes.h"
#include "Driver/Run/RunOptions.h"

namespace clang::cuda_launch {

/// Names, makes and finds layers. A worker inherits all that its parent has
/// looked up, and hands its own on through the cache.
class LayerStore {
public:
  LayerStore(const IntrusiveRefCntPtr<llvm::vfs::FileSystem> &Files,
             Cache &Store, const RunOptions &Options)
      : Files(Files), Store(Store), Options(Options), Checker(Files),
        Scanner(*Files) {}

  /// For the layer that has \p Source on top of \p Below.
  std::string nameFor(const HeaderFlags &Flags, ArrayRef<PchLayer> Below,
                      StringRef Source, bool SkipBodies) const;
  /// The cache's entry, if all that it was made from is unchanged.
  std::optional<WorkerOutput> loadCurrent(StringRef Key);
  /// What \p File can have precompiled on top of \p Prelude.
  PrefixPlan plan(StringRef File, const HeaderFlags &Flags,
                  const PchLayer &Prelude);

  /// In a worker: writes the output whose payload \p Make returns, with all
  /// that the parse and its layers have read.
  static void
  writeOutput(raw_ostream &OS, ParseRequest Request,
              llvm::function_ref<std::string(const ParseRequest &)> Make);

  const IntrusiveRefCntPtr<llvm::vfs::FileSystem> Files;
  Cache &Store;
  const RunOptions &Options;
  DependencyChecker Checker;

private:
  IncludeScanner Scanner;
};

/// Tells which files can start from a layer that has their prefix.
class LayerFit {
public:
  explicit LayerFit(const PchLayer &Top);

  bool suits(const Prefix &Own) const;

private:
  llvm::StringMap<std::string> Read;
  llvm::StringSet<> Tested;
};

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_DRIVER_RUN_LAYERSTORE_H
