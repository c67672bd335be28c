//===- Snapshot.h - What a parse showed, for the next one -----------------===//

#ifndef CUDA_LAUNCH_CLANGD_SNAPSHOT_H
#define CUDA_LAUNCH_CLANGD_SNAPSHOT_H

#include "Checks/Framework/Session.h"
#include "CommandRun.h"

namespace clang::cuda_launch {

/// A text that compiled, with the findings that were shown for it.
struct Snapshot {
  /// Whether the checks should run on \p Edited, or else can wait for the
  /// command: where the edit reaches no launch, or where they would hold up
  /// typing.
  bool callsForAnalysis(StringRef Edited) const;
  /// The findings that the edit to \p File leaves alone, at their new places.
  /// They have no fixes, since those were proved for the earlier text.
  Answer carriedOver(StringRef File, StringRef Edited) const;

  std::string Text;
  Answer Shown;
  /// Of the last time that the checks ran on the file alone.
  Effort Spent;
};

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_CLANGD_SNAPSHOT_H
