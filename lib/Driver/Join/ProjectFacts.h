//===- ProjectFacts.h - Joins the summaries of all files ------------------===//

#ifndef CUDA_LAUNCH_DRIVER_JOIN_PROJECTFACTS_H
#define CUDA_LAUNCH_DRIVER_JOIN_PROJECTFACTS_H

#include "Driver/Results/FileJob.h"
#include "llvm/ADT/StringMap.h"
#include <set>

namespace clang::cuda_launch {

/// What the files of a project show of each other.
class ProjectFacts {
public:
  /// Knows nothing, so that findings are just those of the clang-tidy module.
  ProjectFacts() = default;
  explicit ProjectFacts(llvm::ArrayRef<FileJob> Jobs,
                        llvm::ArrayRef<FileJob> HostCallers = {});

  /// The findings of \p Result that the other files leave standing.
  std::vector<const StoredFinding *> findingsOf(const FileResult &Result) const;
  /// Its launches, with the verdicts that follow from that.
  std::vector<LaunchReport> launchesOf(const FileResult &Result) const;

  /// The functions through which an error of \p Jobs leaves all that is known.
  std::set<std::string> uncalledExits(llvm::ArrayRef<FileJob> Jobs) const;

private:
  bool holds(const Proviso &Needed, const FileSummary &Own) const;
  bool isOptedInElsewhere(const Proviso &Needed, const FileSummary &Own) const;
  bool neverRead(llvm::ArrayRef<std::string> Helpers) const;
  /// Nothing if a caller loses the error; else the functions without a caller
  /// that it reaches.
  std::optional<std::vector<llvm::StringRef>>
  followExits(llvm::ArrayRef<std::string> Exits) const;

  llvm::StringMap<std::vector<const CallSummary *>> Calls;
  llvm::StringMap<std::vector<const HelperSummary *>> Definitions;
  /// Those that give a kernel an attribute, or hand one on.
  std::vector<const FileSummary *> KernelUsers;
};

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_DRIVER_JOIN_PROJECTFACTS_H
