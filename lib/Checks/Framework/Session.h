//===- Session.h - What the checks share for one file ---------------------===//

#ifndef CUDA_LAUNCH_CHECKS_FRAMEWORK_SESSION_H
#define CUDA_LAUNCH_CHECKS_FRAMEWORK_SESSION_H

#include "Checks/Framework/LaunchReport.h"
#include "Faults/Bounds.h"
#include "Faults/Coverage.h"
#include "Fixes/FixProof.h"

namespace clang::cuda_launch {

class LaunchCheck;

/// A launch and its kernel, with the results that several checks need. Each has
/// a budget of its own, so it does not matter which check asks first.
class LaunchFacts : public KernelView {
public:
  using KernelView::KernelView;

  const CoverageReport &coverage() const;
  const BoundsReport &bounds() const;
  /// Whether it is proved that no run has the launch accepted.
  bool neverRuns() const;

private:
  mutable std::optional<CoverageReport> Coverage;
  mutable std::optional<BoundsReport> Bounds;
  mutable std::optional<bool> NeverRuns;
};

/// The checks that run on one file own this together, so that the file is
/// analysed once. Files that are checked at the same time share nothing.
class Session {
public:
  static std::shared_ptr<Session> of(const tidy::ClangTidyContext &Context);

  void add(LaunchCheck *Check) { Checks.push_back(Check); }
  void remove(LaunchCheck *Check) { llvm::erase(Checks, Check); }
  void setPreprocessor(Preprocessor *NewPP) { PP = NewPP; }
  void recordLaunches() { IsRecording = true; }

  /// Runs all the checks, the first time that one of them asks.
  void run(ASTContext &AST);

  FileAnalysis &file() { return *File; }
  const LaunchFacts &factsOf(const Launch &L);
  FixContext &fixes();
  /// Null if that check is switched off. \p Name is without the prefix.
  LaunchCheck *findCheck(StringRef Name) const;
  const std::vector<LaunchReport> &reports() const { return Reports; }
  /// Null unless the summaries of several files will be joined.
  FileSummary *summary() { return IsRecording ? &Summary : nullptr; }

private:
  void record();

  SmallVector<LaunchCheck *, 16> Checks;
  Preprocessor *PP = nullptr;
  std::unique_ptr<FileAnalysis> File;
  llvm::DenseMap<const Launch *, std::unique_ptr<LaunchFacts>> Facts;
  std::unique_ptr<FixContext> Fixes;
  std::vector<LaunchReport> Reports;
  FileSummary Summary;
  bool IsRecording = false;
  bool HasRun = false;
};

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_CHECKS_FRAMEWORK_SESSION_H
