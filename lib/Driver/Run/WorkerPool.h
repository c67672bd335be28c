//===- WorkerPool.h - Runs tasks in processes of their own ----------------===//

#ifndef CUDA_LAUNCH_DRIVER_RUN_WORKERPOOL_H
#define CUDA_LAUNCH_DRIVER_RUN_WORKERPOOL_H

#include "llvm/ADT/FunctionExtras.h"
#include "llvm/Support/MemoryBuffer.h"
#include <chrono>
#include <cstdint>
#include <functional>
#include <list>
#include <map>
#include <memory>
#include <string>

namespace llvm {
class raw_ostream;
} // namespace llvm

namespace clang::cuda_launch {

using Seconds = std::chrono::duration<double>;

struct WorkerLimits {
  unsigned Workers = 1;
  /// For each worker. Zero means no limit.
  Seconds Time{0};
  uint64_t MemoryBytes = 0;
};

struct WorkerExit {
  enum Kind { Finished, Crashed, OutOfTime, OutOfMemory };
  Kind Status = Crashed;
  /// What a worker that finished wrote.
  std::unique_ptr<llvm::MemoryBuffer> Output;
  /// How a worker crashed.
  std::string Detail;
  Seconds Elapsed{0};
  uint64_t PeakBytes = 0;
};

/// Forks a worker for each task, so that a crash or a hang costs only that
/// task. A worker sees the parent's memory as it was when the worker started,
/// and dies with the parent, however that ends.
class WorkerPool {
public:
  struct Task {
    /// Runs in the worker.
    llvm::unique_function<void(llvm::raw_ostream &)> Work;
    /// Runs in the parent, and may add tasks.
    llvm::unique_function<void(WorkerExit)> Done;
  };

  explicit WorkerPool(WorkerLimits Limits);
  ~WorkerPool();

  /// Tasks of higher \p Priority start first.
  void add(uint64_t Priority, Task NewTask);

  /// Returns when all tasks are done.
  void run();

private:
  struct Worker;

  void start(Task Next);
  bool reap(Worker &Child);
  void enforceLimits(Worker &Child) const;

  WorkerLimits Limits;
  std::multimap<uint64_t, Task, std::greater<>> Waiting;
  std::list<Worker> Running;
};

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_DRIVER_RUN_WORKERPOOL_H
