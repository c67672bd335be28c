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
  Reporter(tidy::ClangTidyCheck &Check, Program &Units)
      : Check(Check), Units(Units), SM(Units.home().ast().getSourceManager()) {}

  void setFilter(ReportFilter NewFilter) { Filter = std::move(NewFilter); }

  /// Emits \p Found, unless its place has a finding already. A proved fix goes
  /// on the warning, and any other on a note.
  void report(const Finding &Found,
              std::optional<ProposedFix> Proposed = std::nullopt);
  bool hasReported(Location Where) const {
    return Reported.contains(SM.getFileLoc(Units.locate(Where)));
  }

private:
  tidy::ClangTidyCheck &Check;
  Program &Units;
  const SourceManager &SM;
  llvm::DenseSet<SourceLocation> Reported;
  ReportFilter Filter;
};

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_CHECKS_FRAMEWORK_REPORTER_H
