//===- ReportBuilder.h - From the files' results to one report ------------===//

#ifndef CUDA_LAUNCH_DRIVER_JOIN_REPORTBUILDER_H
#define CUDA_LAUNCH_DRIVER_JOIN_REPORTBUILDER_H

#include "Driver/Join/Exclusions.h"
#include "Driver/Report/PastFindings.h"
#include "Driver/Report/Report.h"
#include "Driver/Results/FileJob.h"
#include <set>

namespace clang::cuda_launch {

/// Joins the results of the jobs, and keeps what the user wants to see.
struct ReportBuilder {
  /// The folder from which stored paths start.
  std::string Root;
  Exclusions Excluded;
  std::optional<PastFindings> Past;
  std::optional<Baseline> Accepted;
  /// The folder from which a baseline's paths start.
  std::string BaselineRoot;

  /// As in `Project`: the files whose launches should have come into some job.
  std::vector<std::string> Headers;
  /// Whether this is one of several shards, which may cover those.
  bool IsShard = false;
  /// The files that are analysed only because they launch kernels of the named
  /// ones, and so count only for their findings in those.
  std::set<std::string> Launching;
  std::set<std::string> Named;
  /// The named files that have no job, since they parse only within another.
  std::set<std::string> Included;
  /// What could not even be given a job.
  std::vector<FailedFile> Skipped;

  bool isLaunching(const FileJob &Job) const {
    return Launching.count(Job.Command.Filename);
  }
  bool isExcluded(llvm::StringRef File) const {
    return Excluded.contains(File, Root);
  }

  /// Joins the findings of \p Jobs, and filters them.
  Report findings(llvm::ArrayRef<FileJob> Jobs, SourceBuffers &Files) const;
  /// The same, with the files and the launches.
  Report report(llvm::ArrayRef<FileJob> Jobs, SourceBuffers &Files) const;
};

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_DRIVER_JOIN_REPORTBUILDER_H
