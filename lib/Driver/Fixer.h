//===- Fixer.h - Applies fixes until none is left -------------------------===//

#ifndef CUDA_LAUNCH_DRIVER_FIXER_H
#define CUDA_LAUNCH_DRIVER_FIXER_H

#include "Driver/CommandLine.h"
#include "Driver/Job.h"
#include "Driver/Sources.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include <set>

namespace clang::cuda_launch {

/// The edits that \p Mode takes from \p Found: the warning's own, or else those
/// of the only note that has any.
llvm::ArrayRef<Edit> chooseFix(const StoredFinding &Found, FixMode Mode);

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
  /// Whether a file is the project's own. A fix that edits another is dropped.
  llvm::function_ref<bool(llvm::StringRef)> MayEdit;
};

/// Makes fixes in \p Files, round after round, and keeps only the rounds after
/// which every job that parsed still does. Returns how many fixes were made.
size_t fixUntilStable(llvm::MutableArrayRef<Job> Jobs, Sources &Files,
                      FixMode Mode, FixerHooks Hooks);

/// Writes and names the edited files, unless one has changed on disk since it
/// was read.
llvm::Error saveEdits(Sources &Files);

/// The edits as a unified diff, with paths as seen from \p Root.
std::string formatPatch(Sources &Files, llvm::StringRef Root);

/// The YAML that clang-apply-replacements reads. It lists \p Findings, and
/// shares \p Edits out among them, which are all that \p Mode would make.
std::string formatReplacements(llvm::ArrayRef<StoredFinding> Findings,
                               FixMode Mode, const EditSet &Edits,
                               llvm::StringRef MainFile);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_DRIVER_FIXER_H
