//===- Reporter.h - Turns findings into diagnostics -----------------------===//

#ifndef CUDA_LAUNCH_CHECKS_FRAMEWORK_REPORTER_H
#define CUDA_LAUNCH_CHECKS_FRAMEWORK_REPORTER_H

#include "Checks/Framework/Finding.h"
#include "Program/Program.h"
#include "clang-tidy/ClangTidyCheck.h"
#include "llvm/ADT/DenseSet.h"

namespace clang::cuda_launch {

/// Emits the findings of one check in one file.
class Reporter {
public:
  /// \p Summary is null unless the summaries of several files will be joined.
  Reporter(tidy::ClangTidyCheck &Check, StringRef Name, Program &Units,
           FileSummary *Summary)
      : Check(Check), Name(Name), Units(Units),
        SM(Units.home().ast().getSourceManager()), Summary(Summary) {}

  void setFilter(ReportFilter NewFilter) { Filter = std::move(NewFilter); }

  /// Emits \p Found, unless its place has a finding already. A proved fix goes
  /// on the warning, and any other on a note.
  void report(const Finding &Found,
              std::optional<ProposedFix> Proposed = std::nullopt);
  bool hasReported(Location Where) const {
    return Reported.contains(SM.getFileLoc(Units.locate(Where)));
  }

  /// Records what the finding at \p Loc needs of other files, if they count.
  void addProviso(Location Where, Proviso Needed) const;

private:
  void weighOtherFiles(ProposedFix &Proposed, FullSourceLoc Place) const;

  tidy::ClangTidyCheck &Check;
  std::string Name;
  Program &Units;
  const SourceManager &SM;
  FileSummary *Summary;
  llvm::DenseSet<SourceLocation> Reported;
  ReportFilter Filter;
};

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_CHECKS_FRAMEWORK_REPORTER_H
