//===- UncheckedLaunch.cpp - A launch whose error nothing reads -----------===//

#include "Faults/UncheckedLaunch.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/ADT/MapVector.h"

namespace clang::cuda_launch {

static ErrorPolicy forBuild(ErrorPolicy Policy, Preprocessor &PP) {
  Policy.HasOpenMP = PP.isMacroDefined("_OPENMP");
  return Policy;
}

UncheckedLaunchFinder::UncheckedLaunchFinder(FileAnalysis &File,
                                             const ErrorPolicy &Policy)
    : File(File), Flow(File.program(), forBuild(Policy, File.preprocessor())) {}

/// Whether most of the launches whose error leaves the file have it read there.
bool UncheckedLaunchFinder::leavesErrorsToCallers() {
  if (LeavesErrorsToCallers)
    return *LeavesErrorsToCallers;
  int Balance = 0;
  for (const FunctionInfo &In : File.index().functions()) {
    for (const CallExpr *Site : In.Launches) {
      LaunchErrorReport Report = Flow.follow(Site, In);
      Balance += Report.IsUnchecked ? -1 : int(Report.IsReadElsewhere);
    }
  }
  return LeavesErrorsToCallers.emplace(Balance > 0);
}

LaunchErrorReport UncheckedLaunchFinder::follow(const CallExpr *Site,
                                                const FunctionInfo &In) {
  LaunchErrorReport Report = Flow.follow(Site, In);
  if (Report.IsUnchecked && !Report.IsLost && !Report.ReachesOtherSource &&
      leavesErrorsToCallers()) {
    Report.IsUnchecked = false;
    Report.UnseenCallers =
        "nothing calls the launcher, and its like leave the error to callers";
  }
  return Report;
}

SmallVector<UncheckedLaunch, 0> UncheckedLaunchFinder::findAll() {
  SmallVector<UncheckedLaunch, 0> Found;
  for (const FunctionInfo &In : File.index().functions()) {
    for (const CallExpr *Site : In.Launches) {
      LaunchErrorReport Report = follow(Site, In);
      // Without those files it cannot be told.
      if (!Report.IsUnchecked)
        for (const OtherUsers *Others : Report.Searched)
          File.program().reportAsNeeded(*Others);
      if (Report.IsUnchecked)
        Found.push_back({Site, In.Definition, Report,
                         llvm::to_vector<2>(File.launches().at(Site))});
    }
  }
  return Found;
}

SmallVector<UncheckedLaunch, 0>
mergeInstantiations(const SourceManager &SM,
                    ArrayRef<UncheckedLaunch> Launches) {
  llvm::MapVector<SourceLocation, UncheckedLaunch> ByPlace;
  for (const UncheckedLaunch &Unchecked : Launches) {
    auto [Entry, IsNew] = ByPlace.insert(
        {SM.getFileLoc(Unchecked.Site->getBeginLoc()), Unchecked});
    if (!IsNew)
      llvm::append_range(Entry->second.Ways, Unchecked.Ways);
  }
  return llvm::to_vector<0>(llvm::make_second_range(ByPlace));
}

} // namespace clang::cuda_launch
