//===- Fixer.h - Applies fixes until none is left -------------------------===//

#ifndef CUDA_LAUNCH_DRIVER_FIX_FIXER_H
#define CUDA_LAUNCH_DRIVER_FIX_FIXER_H

#include "Driver/Files/SourceBuffers.h"
#include "Driver/Fix/FixMode.h"
#include "Driver/Results/FileJob.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include <set>

namespace clang::cuda_launch {

/// Collects fixes that can be applied together.
class FixBatch {
public:
  /// Takes all of \p Fix, or none of it if it conflicts with an earlier one. An
  /// edit that two fixes share is made once.
  bool add(llvm::ArrayRef<Edit> Fix);

  EditSet edits() const;

private:
  bool conflicts(const Edit &Change) const;

  /// No two of them overlap.
  std::set<Edit> Taken;
};

struct FixerHooks {
  /// The findings to fix, given the jobs' present results.
  llvm::function_ref<std::vector<StoredFinding>()> Select;
  Analyser Analyse;
  /// Those of the units that do not compile, with the present text.
  llvm::function_ref<std::vector<OtherUnit>(llvm::ArrayRef<OtherUnit>)>
      FindBroken;
  /// Whether a file is the project's own. A fix that edits another is dropped.
  llvm::function_ref<bool(llvm::StringRef)> MayEdit;
};

/// Makes fixes in \p Files, round after round, and keeps only the rounds after
/// which every job that parsed still does, and every other unit that one of
/// them parsed. Returns how many fixes were made.
size_t fixUntilStable(llvm::MutableArrayRef<FileJob> Jobs, SourceBuffers &Files,
                      FixMode Mode, FixerHooks Hooks);

/// Writes and names the edited files, unless one has changed on disk since it
/// was read.
llvm::Error saveEdits(SourceBuffers &Files);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_DRIVER_FIX_FIXER_H
