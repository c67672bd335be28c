//===- FileResult.h - What a worker learns from one file ------------------===//

#ifndef CUDA_LAUNCH_DRIVER_RESULTS_FILERESULT_H
#define CUDA_LAUNCH_DRIVER_RESULTS_FILERESULT_H

#include "Checks/Framework/LaunchReport.h"
#include <array>
#include <optional>
#include <string>
#include <tuple>
#include <vector>

namespace clang::cuda_launch {

// Paths are absolute and free of symbolic links. Offsets count bytes.

struct Span {
  unsigned Offset = 0;
  unsigned Length = 0;
};

struct Edit {
  std::string File;
  Span Replaced;
  std::string Text;

  auto key() const {
    return std::tie(File, Replaced.Offset, Replaced.Length, Text);
  }
  bool operator<(const Edit &Other) const { return key() < Other.key(); }
};

struct Message {
  /// Empty for a note that has no place.
  std::string File;
  unsigned Offset = 0;
  std::string Text;
  /// The parts of `File` to underline.
  std::vector<Span> Highlights;
  std::vector<Edit> Fix;
  /// The function that holds the place, if one does.
  std::string Function;
};

struct StoredFinding {
  std::string Check;
  /// Whether `WarningsAsErrors` names the check.
  bool IsError = false;
  Message Warning;
  std::vector<Message> Notes;
};

/// Why a file was not analysed.
struct Failure {
  /// The place of the compiler's first error, if there is one.
  std::string File;
  unsigned Offset = 0;
  unsigned Line = 0;
  unsigned Column = 0;
  std::string Cause;
  std::string Cure;
  /// Whether only the functions that the cause names were left out.
  bool IsPartial = false;
  /// How many errors the parse had, where that is known.
  unsigned Errors = 0;
  /// Whether a parse in full would fail in the same way.
  bool IsSourcesOwn = false;
};

/// A branch of an `#if` that the preprocessor passed over.
struct SkippedBranch {
  /// As in "#ifndef USE_GPU ... #else".
  std::string Directives;
  /// The number of conditionals around it.
  unsigned Depth = 0;
};

/// A launch as it is written, whether or not the checks could judge it.
struct LaunchSite {
  /// The further the launch got, the later.
  enum Stage { Removed, Uninstantiated, Unsupported, Compiled };

  /// The place of its `<<<`, or of the name of the function that launches.
  std::string File;
  unsigned Line = 0;
  unsigned Column = 0;
  Stage Reached = Compiled;
  /// For one that was removed: where, and the macro whose definition it is in.
  SkippedBranch Branch = {};
  std::string Macro = {};
};

struct BrokenFile {
  std::string File;
  Failure Why;
};

/// Why register counts that a check asked for were not given. Neither cause
/// shows in the result's dependencies, so such a result is not cached.
struct MissingCounts {
  /// The files that nvcc did not compile.
  std::vector<BrokenFile> Failed;
  /// Whether a text differed from the one on disk, which is all that nvcc sees.
  bool ForUnsavedText = false;

  bool empty() const { return Failed.empty() && !ForUnsavedText; }
};

/// What a result owes to files that its own parse did not read.
struct OtherFiles {
  /// The dependency log of their parses, and of the searches in their text.
  /// A job keeps it only in its output.
  std::string Log;
  /// What was asked about the project, with a digest of each answer.
  std::vector<std::array<std::string, 2>> Answers;
  /// Those that were parsed, in order, each with the target of a device pass.
  std::vector<std::array<std::string, 2>> Parsed;
  /// Those without which a finding had to be withheld.
  std::vector<BrokenFile> Broken;
  MissingCounts Uncounted;
};

struct FileResult {
  std::vector<StoredFinding> Findings;
  std::vector<LaunchReport> Launches;
  std::vector<CeilingReport> Ceilings;
  /// The names of CudaSizes that the launchers use.
  std::vector<std::string> SizesMet;
  std::vector<LaunchSite> Sites;
  OtherFiles Others;
  std::optional<Failure> Failed;

  /// If so, the rest means nothing.
  bool hasFailedWholly() const { return Failed && !Failed->IsPartial; }
};

/// A failure that has no place in the source.
FileResult failedResult(std::string Cause, std::string Cure);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_DRIVER_RESULTS_FILERESULT_H
