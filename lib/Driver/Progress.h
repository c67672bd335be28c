//===- Progress.h - Shows how far a run has come --------------------------===//

#ifndef CUDA_LAUNCH_DRIVER_PROGRESS_H
#define CUDA_LAUNCH_DRIVER_PROGRESS_H

#include "Driver/CommandLine.h"
#include "Driver/WorkerPool.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/raw_ostream.h"

namespace clang::cuda_launch {

/// A line on a terminal that counts the files done, and is gone afterwards.
/// With `--verbose`, a line for each worker instead.
class Progress {
public:
  Progress(const CommandLine &Options, size_t Total)
      : Verbose(Options.Verbose), Total(Total),
        Shown(!Options.Verbose && !Options.Quiet && llvm::errs().has_colors()) {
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

#endif // CUDA_LAUNCH_DRIVER_PROGRESS_H
