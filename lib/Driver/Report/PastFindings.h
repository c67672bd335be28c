//===- PastFindings.h - Tells old findings from new ones ------------------===//

#ifndef CUDA_LAUNCH_DRIVER_REPORT_PASTFINDINGS_H
#define CUDA_LAUNCH_DRIVER_REPORT_PASTFINDINGS_H

#include "Driver/Files/SourceBuffers.h"
#include "Driver/Results/FileResult.h"
#include "llvm/ADT/BitVector.h"

namespace clang::cuda_launch {

/// The findings of an earlier commit. Each excuses one finding of today.
class PastFindings {
public:
  /// \p Findings were made in \p Then, and the files have since become \p Now.
  PastFindings(llvm::ArrayRef<StoredFinding> Findings, SourceBuffers &Then,
               SourceBuffers &Now);

  /// Which of \p Findings, made in \p Files, were there before.
  llvm::BitVector recognise(llvm::ArrayRef<const StoredFinding *> Findings,
                            SourceBuffers &Files) const;

  /// What a finding is known by while code is moved, renamed and indented.
  struct Traits {
    std::string Check;
    /// The tokens of the warning's line, less the function's name.
    std::string Code;
    /// Those of the lines around it.
    std::string Neighbours;
    /// How many launches its file has before it, and in all.
    std::string Rank;
    std::string File;
    std::string Function;
    std::string Message;
  };

private:
  struct Entry {
    Traits Known;
    /// Whether its function has left its file, by that name at least.
    bool HasLeft;
  };

  std::vector<Entry> Entries;
};

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_DRIVER_REPORT_PASTFINDINGS_H
