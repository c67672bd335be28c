//===- Cache.h - Keeps results from one run to the next -------------------===//

#ifndef CUDA_LAUNCH_DRIVER_RUN_CACHE_H
#define CUDA_LAUNCH_DRIVER_RUN_CACHE_H

#include "Driver/Results/WorkerOutput.h"
#include "llvm/ADT/ArrayRef.h"
#include <cstdint>
#include <optional>
#include <string>

namespace clang::cuda_launch {

/// A folder of workers' outputs. Nothing that is wrong with it is an error:
/// what cannot be read is a miss, and what cannot be written is forgotten.
/// Entries are replaced whole and never locked, so any number of runs may share
/// it.
class Cache {
public:
  /// With an empty \p Folder, the cache holds nothing.
  Cache(std::string Folder, uint64_t MaxBytes);
  Cache(const Cache &) = delete;
  Cache &operator=(const Cache &) = delete;
  /// Evicts the entries that were used longest ago, down to the size limit.
  ~Cache();

  /// Whether it is worth making something for a later run.
  bool isWritable() const { return Writable; }

  /// A name for what \p Parts describe. It also stands for this program, its
  /// libraries, and the environment variables that Clang and nvcc read.
  std::string key(llvm::ArrayRef<std::string> Parts) const;

  /// The caller must still check the entry's dependencies.
  std::optional<WorkerOutput> load(llvm::StringRef Key);
  void store(llvm::StringRef Key, const WorkerOutput &Entry);

private:
  std::string pathOf(llvm::StringRef Key) const;

  std::string Folder;
  uint64_t MaxBytes;
  std::string Identity;
  bool Writable = false;
  /// The entries that this process has read or written.
  std::vector<std::string> Used;
  bool HasGrown = false;
};

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_DRIVER_RUN_CACHE_H
