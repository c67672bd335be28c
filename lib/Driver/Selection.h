//===- Selection.h - From the files' results to one report ----------------===//

#ifndef CUDA_LAUNCH_LIB_DRIVER_SELECTION_H
#define CUDA_LAUNCH_LIB_DRIVER_SELECTION_H

#include "ChangedLines.h"
#include "Exclusions.h"
#include "Job.h"
#include "Report.h"

namespace clang::cuda_launch {

/// Which findings the user wants to see.
struct Selection {
  /// The folder from which stored paths start.
  std::string Root;
  Exclusions Excluded;
  std::optional<ChangedLines> Changed;
  std::optional<Baseline> Accepted;
  /// The folder from which a baseline's paths start.
  std::string BaselineRoot;
  /// Whether all of the project is analysed, so that its files can settle each
  /// other's findings.
  bool IsWholeProject = false;
  /// These count for their summaries alone.
  std::vector<Job> HostCallers;

  /// Joins the results of \p Jobs, and filters them.
  Report report(llvm::ArrayRef<Job> Jobs, Sources &Files) const;
};

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_LIB_DRIVER_SELECTION_H
