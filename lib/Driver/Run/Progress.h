//===- Progress.h - Shows how far a run has come --------------------------===//

#ifndef CUDA_LAUNCH_DRIVER_RUN_PROGRESS_H
#define CUDA_LAUNCH_DRIVER_RUN_PROGRESS_H

#include "Driver/Run/WorkerPool.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/raw_ostream.h"

namespace clang::cuda_launch {

enum class ProgressStyle {
  None,
  /// On a terminal, a line that counts the files done and is gone afterwards.
  Counter,
  /// A line for each worker, with its time and memory.
  Log,
};

class Progress {
public:
  Progress(ProgressStyle Style, size_t Total)
      : Verbose(Style == ProgressStyle::Log), Total(Total),
        Shown(Style == ProgressStyle::Counter && llvm::errs().has_colors()) {
    show();
  }
  Progress(const Progress &) = delete;
  Progress &operator=(const Progress &) = delete;
  ~Progress() {
    if (Shown)
      llvm::errs() << EraseLine;
  }

  void advance() {
    ++Done;
    show();
  }

  void log(const llvm::Twine &Event, const WorkerExit &Exit) const {
    if (Verbose)
      llvm::errs() << Event
                   << llvm::formatv(" ({0:f2} s, {1} MiB)\n",
                                    Exit.Elapsed.count(), Exit.PeakBytes >> 20);
  }

  void log(const llvm::Twine &Event) const {
    if (Verbose)
      llvm::errs() << Event << '\n';
  }

private:
  static constexpr llvm::StringLiteral EraseLine = "\r\x1b[K";

  void show() const {
    if (Shown)
      llvm::errs() << llvm::formatv("{0}[{1}/{2}] analysing", EraseLine, Done,
                                    Total)
                          .str();
  }

  bool Verbose;
  size_t Total;
  bool Shown;
  size_t Done = 0;
};

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_DRIVER_RUN_PROGRESS_H
