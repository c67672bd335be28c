//===- Session.h - What the checks share for one file ---------------------===//

#ifndef CUDA_LAUNCH_CHECKS_FRAMEWORK_SESSION_H
#define CUDA_LAUNCH_CHECKS_FRAMEWORK_SESSION_H

#include "Checks/Framework/LaunchReport.h"
#include "Checks/Framework/SessionMember.h"
#include "Faults/CeilingIndex.h"
#include "Faults/LaunchFacts.h"
#include "Fixes/Framework/FixContext.h"

namespace clang::cuda_launch {

/// What the analysis of a file went into.
struct Effort {
  /// The evaluator's, whether or not their results were remembered.
  uint64_t Steps = 0;
  /// The names of the functions that lead to a launch.
  llvm::StringSet<> Launchers;
};

/// The checks that run on one file own this together, so that the file is
/// analysed once. Files that are checked at the same time share nothing.
class Session {
public:
  static std::shared_ptr<Session> of(const tidy::ClangTidyContext &Context);

  void add(SessionMember *Check) { Checks.push_back(Check); }
  void remove(SessionMember *Check) { llvm::erase(Checks, Check); }
  void setPreprocessor(Preprocessor *NewPP) { PP = NewPP; }
  /// \p Others must outlive the run.
  void record(UnitSource &Others, bool WithCeilings) {
    Source = &Others;
    ListsCeilings = WithCeilings;
  }
  void setFilter(ReportFilter NewFilter) { Filter = std::move(NewFilter); }
  const ReportFilter &filter() const { return Filter; }

  /// Runs all the checks, the first time that one of them asks.
  void run(ASTContext &AST);

  /// Those that the compile command names.
  TargetList compiledTargets() const;
  FileAnalysis &file() { return *File; }
  const LaunchFacts &factsOf(const Launch &L);
  FixContext &fixes();
  CeilingIndex &ceilings();
  /// Null if that check is switched off. \p Name is without the prefix.
  SessionMember *findCheck(StringRef Name) const;
  const FileReport &report() const { return Report; }
  const Effort &effort() const { return Spent; }

private:
  SmallVector<SessionMember *, 16> Checks;
  ReportFilter Filter;
  Preprocessor *PP = nullptr;
  std::optional<Program> Units;
  std::unique_ptr<FileAnalysis> File;
  llvm::DenseMap<const Launch *, std::unique_ptr<LaunchFacts>> Facts;
  std::unique_ptr<FixContext> Fixes;
  std::optional<CeilingIndex> Ceilings;
  FileReport Report;
  Effort Spent;
  /// Null unless the command runs the checks.
  UnitSource *Source = nullptr;
  bool ListsCeilings = false;
  bool HasRun = false;
};

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_CHECKS_FRAMEWORK_SESSION_H
