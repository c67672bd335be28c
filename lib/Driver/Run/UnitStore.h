//===- UnitStore.h - The syntax trees of other files ----------------------===//

#ifndef CUDA_LAUNCH_DRIVER_RUN_UNITSTORE_H
#define CUDA_LAUNCH_DRIVER_RUN_UNITSTORE_H

#include "Driver/Run/LayerStore.h"
#include "Program/UnitSource.h"

namespace clang::cuda_launch {

/// Another file is precompiled whole, in a process of its own, and then read
/// lazily. So it is parsed once for all the files that lead to it, a crash
/// costs only that unit, and little of it takes up memory.
class UnitStore {
public:
  /// All that the units depend on is added to \p Log. The layers \p OfHome,
  /// which the file that is checked starts from, show which includes the
  /// project's files have in common.
  UnitStore(LayerStore &Layers, RecordingFileSystem &Log,
            ArrayRef<PchLayer> OfHome);

  /// The layers for the includes that the command's file starts with.
  std::vector<PchLayer> includesOf(const tooling::CompileCommand &Command);
  /// Null if the file does not compile.
  std::unique_ptr<ParsedFile> load(const tooling::CompileCommand &Command,
                                   KernelBodies When);
  /// Quicker for a unit that no other file needs. Null unless it compiles as it
  /// stands. Its kernels are instantiated on demand.
  std::unique_ptr<ParsedFile> parseHere(const tooling::CompileCommand &Command);
  /// Why `load` gives null.
  Failure explain(const tooling::CompileCommand &Command);
  /// Whether a kernel that was instantiated on demand did not compile.
  bool hasBrokenKernel() const { return HasBrokenKernel; }

private:
  std::optional<PchLayer> find(const ParseRequest &Request, std::string Source,
                               bool MayMake);
  std::optional<WorkerOutput>
  inProcess(llvm::unique_function<void(llvm::raw_ostream &)> Work) const;

  LayerStore &Layers;
  RecordingFileSystem &Log;
  /// The sources of the home file's layers.
  llvm::StringSet<> Common;
  /// By name. Files share their includes also without a cache.
  llvm::StringMap<WorkerOutput> Includes;
  bool HasBrokenKernel = false;
};

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_DRIVER_RUN_UNITSTORE_H
