//===- UncheckedLaunch.h - A launch whose error nothing reads -------------===//

#ifndef CUDA_LAUNCH_FAULTS_UNCHECKEDLAUNCH_H
#define CUDA_LAUNCH_FAULTS_UNCHECKEDLAUNCH_H

#include "ErrorFlow/ErrorFlow.h"
#include "Query/FileAnalysis.h"
#include <optional>

namespace clang::cuda_launch {

struct UncheckedLaunch {
  const CallExpr *Site;
  const FunctionDecl *In;
  LaunchErrorReport Report;
  /// The ways to it.
  SmallVector<const Launch *, 2> Ways;
};

/// Needs no values, so it also covers launches that a budget hides.
class UncheckedLaunchFinder {
public:
  UncheckedLaunchFinder(FileAnalysis &File, const ErrorPolicy &Policy);

  /// One for each instantiation.
  SmallVector<UncheckedLaunch, 0> findAll();

  LaunchErrorReport follow(const CallExpr *Site, const FunctionInfo &In);

private:
  bool leavesErrorsToCallers();

  FileAnalysis &File;
  ErrorFlow Flow;
  std::optional<bool> LeavesErrorsToCallers;
};

/// One for each launch as it is written, with the ways to all its
/// instantiations.
SmallVector<UncheckedLaunch, 0>
mergeInstantiations(const SourceManager &SM,
                    ArrayRef<UncheckedLaunch> Launches);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_FAULTS_UNCHECKEDLAUNCH_H
