//===- Report.h - What a run found ----------------------------------------===//

#ifndef CUDA_LAUNCH_DRIVER_REPORT_REPORT_H
#define CUDA_LAUNCH_DRIVER_REPORT_REPORT_H

#include "Driver/Files/SourceBuffers.h"
#include "Driver/Report/Baseline.h"
#include "Driver/Results/FileResult.h"
#include <string>
#include <vector>

namespace clang::cuda_launch {

struct FailedFile {
  std::string File;
  Failure Why;
};

/// A launch that is written in the sources, but that no check was given.
struct UnseenLaunch {
  std::string File;
  unsigned Line = 0;
  unsigned Column = 0;
  std::string Reason;
  /// Empty unless another way to run the program would bring it into view.
  std::string Cure;
};

/// Everything in it is sorted by place, and does not depend on how the work
/// was shared out.
struct Report {
  /// What the findings' offsets refer to.
  SourceBuffers &Files;
  /// The folder from which stored paths start.
  std::string Root;

  std::vector<StoredFinding> Findings = {};
  std::vector<LaunchReport> Launches = {};
  /// These are sorted by their memory.
  std::vector<CeilingReport> Ceilings = {};
  std::vector<UnseenLaunch> Unseen = {};
  std::vector<FailedFile> Failures = {};

  /// The names of all checks, whether or not they are on.
  std::vector<std::string> AllChecks = {};

  size_t FilesAnalysed = 0;
  size_t FilesFromCache = 0;
  /// Findings that the baseline lists, and those that `--since` finds old.
  size_t Accepted = 0;
  size_t Old = 0;

  /// How machine-readable formats name \p File: from the root, in UTF-8.
  std::string path(llvm::StringRef File) const;

  /// The bytes that \p Msg points at: its highlight, or else a word.
  Span extent(const Message &Msg) const;

  /// Does not change when fixes are applied.
  FindingIdentity identity(const StoredFinding &Found,
                           llvm::StringRef From) const {
    return identity(Found.Check, Found.Warning, From);
  }
  /// That of a finding at the place of \p Msg.
  FindingIdentity identity(llvm::StringRef Check, const Message &Msg,
                           llvm::StringRef From) const;

  /// For each finding, a text that is unique and survives moved lines.
  std::vector<std::string> fingerprints() const;
};

/// One line: the place of the error if it has one, and the cause.
std::string describeCause(const Failure &Why, llvm::StringRef From);

/// One line that says that a file was not analysed, why, and what to do.
std::string describeFailure(const Failure &Why, llvm::StringRef From);

llvm::StringRef nameOf(Verdict Kind);

/// Lines to follow the warning, in formats that have no place for notes.
std::string describeNotes(const Report &Results, const StoredFinding &Found);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_DRIVER_REPORT_REPORT_H
