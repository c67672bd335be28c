//===- Report.h - The outcome of a run, and its formats -------------------===//

#ifndef CUDA_LAUNCH_DRIVER_REPORT_H
#define CUDA_LAUNCH_DRIVER_REPORT_H

#include "Driver/Baseline.h"
#include "Driver/FileResult.h"
#include "Driver/Sources.h"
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
  Sources &Files;
  /// The folder from which stored paths start.
  std::string Root;

  std::vector<StoredFinding> Findings = {};
  std::vector<LaunchReport> Launches = {};
  std::vector<UnseenLaunch> Unseen = {};
  std::vector<FailedFile> Failures = {};

  size_t FilesAnalysed = 0;
  size_t FilesFromCache = 0;
  /// Findings that the baseline lists, and those that `--since` finds old.
  size_t Accepted = 0;
  size_t Old = 0;

  /// How machine-readable formats name \p File: from the root, in UTF-8.
  std::string path(llvm::StringRef File) const;

  /// The bytes that \p Said points at: its highlight, or else a word.
  Span extent(const Message &Said) const;

  /// Does not change when fixes are applied.
  FindingIdentity identity(const StoredFinding &Found,
                           llvm::StringRef From) const {
    return identity(Found.Check, Found.Warning, From);
  }
  /// That of a finding at the place of \p Said.
  FindingIdentity identity(llvm::StringRef Check, const Message &Said,
                           llvm::StringRef From) const;

  /// For each finding, a text that is unique and survives moved lines.
  std::vector<std::string> fingerprints() const;
};

/// One line: the place of the error if it has one, and the cause.
std::string describeCause(const Failure &Why, llvm::StringRef From);

/// One line that says that a file was not analysed, why, and what to do.
std::string describeFailure(const Failure &Why, llvm::StringRef From);

llvm::StringRef nameOf(Verdict Outcome);

void writeText(llvm::raw_ostream &OS, const Report &Outcome, bool Colour);
void writeLaunches(llvm::raw_ostream &OS, const Report &Outcome);
void writeJson(llvm::raw_ostream &OS, const Report &Outcome, bool OfLaunches);
void writeSarif(llvm::raw_ostream &OS, const Report &Outcome);
void writeGitHub(llvm::raw_ostream &OS, const Report &Outcome);
void writeGitLab(llvm::raw_ostream &OS, const Report &Outcome);

/// Each file that was not analysed, with its cause, its line and its cure.
void printFailures(const Report &Outcome, bool AsErrors);
/// One note for each reason why launches were not looked at.
void printUnseenLaunches(const Report &Outcome);

/// Counts of files, launches and findings by check.
void writeSummary(llvm::raw_ostream &OS, const Report &Outcome);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_DRIVER_REPORT_H
