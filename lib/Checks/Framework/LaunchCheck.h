//===- LaunchCheck.h - The base of every cuda-launch check ----------------===//

#ifndef CUDA_LAUNCH_CHECKS_FRAMEWORK_LAUNCHCHECK_H
#define CUDA_LAUNCH_CHECKS_FRAMEWORK_LAUNCHCHECK_H

#include "Arch/TargetList.h"
#include "Checks/Framework/Finding.h"
#include "Checks/Framework/Session.h"
#include "Support/CheckList.h"
#include "clang-tidy/ClangTidyCheck.h"

namespace clang::cuda_launch {

/// A check judges one launch at a time. This class runs it on each, and makes
/// one finding for each place out of what it says.
class LaunchCheck : public tidy::ClangTidyCheck {
public:
  LaunchCheck(StringRef Name, tidy::ClangTidyContext *Context);
  ~LaunchCheck() override;

  bool isLanguageVersionSupported(const LangOptions &LangOpts) const override {
    return LangOpts.CPlusPlus;
  }
  void registerPPCallbacks(const SourceManager &, Preprocessor *PP,
                           Preprocessor *) override;
  void registerMatchers(ast_matchers::MatchFinder *Finder) override;
  void check(const ast_matchers::MatchFinder::MatchResult &Result) override;
  void storeOptions(tidy::ClangTidyOptions::OptionMap &Map) override;

  StringRef name() const { return Name; }

  /// Reports all that this check finds in the file.
  virtual void checkFile();
  /// What the check says of \p L, once other checks and callers have had their
  /// say.
  CheckResult verdictOn(const Launch &L);
  /// For a launch that the evaluation of \p Launcher never came to.
  virtual CheckResult judgeUnreached(const CallExpr *Site,
                                     const FunctionInfo &In,
                                     const Trace &Launcher);

protected:
  virtual CheckResult judge(const LaunchFacts &Facts) = 0;
  /// The checks that find the cause where this one would find a symptom.
  virtual SmallVector<StringRef> causes() const { return {}; }

  /// Whether a proof is about what the kernel does, and so is empty for a
  /// launch that never runs.
  virtual bool judgesKernel() const { return true; }

  /// Emits \p Found, unless its place has a finding of this check already. A
  /// proved fix goes on the warning, and any other on a note.
  void report(const Finding &Found, std::optional<ProposedFix> Proposed);
  bool hasReported(SourceLocation Loc) const;
  /// Whether a NOLINT comment may be meant for a finding at \p Loc, which then
  /// must not become a note on another.
  bool mayBeSilenced(SourceLocation Loc) const;
  FixContext &fixes() const { return Shared->fixes(); }
  /// Null unless the summaries of several files will be joined.
  FileSummary *summary() const { return Shared->summary(); }
  /// Records what the finding at \p Loc needs of other files, if they count.
  void addProviso(SourceLocation Loc, Proviso Needed) const;

  FileAnalysis &file() const { return Shared->file(); }
  /// Empty if neither an option nor the compile command names one.
  ArrayRef<const Target *> targets();
  bool isStrict() const { return IsStrict; }
  /// Whether something so likely is reported.
  bool shouldReport(const ScenarioResult &Found) const {
    return Found.isExpected() || (IsStrict && Found.happens());
  }
  /// The judgement where the worst that was found is not reported.
  static CheckResult silence(Occurrence Worst, const Twine &IfSafe,
                             const Twine &IfUnknown);

private:
  const CheckResult &resultOf(const Launch &L);
  bool isSettledByCallers(const Launch &L);
  bool isSafeForAllCallers(const Launch &L);
  /// \p Faulty are the launches that share one finding.
  void reportShared(SourceLocation Place, ArrayRef<const Launch *> Faulty);
  void weighOtherFiles(ProposedFix &Proposed, FullSourceLoc Place) const;

  std::string Name;
  std::shared_ptr<Session> Shared;
  StringRef TargetNames;
  std::optional<TargetList> Targets;
  bool IsStrict;
  std::map<const Launch *, CheckResult> Results;
  llvm::DenseSet<SourceLocation> Reported;
};

#define CHECK(Class, Name)                                                     \
  std::unique_ptr<tidy::ClangTidyCheck> create##Class##Check(                  \
      StringRef, tidy::ClangTidyContext *);
#include "Checks/Checks.def"

/// Defines the factory that Checks.def refers to.
#define DEFINE_CHECK(Class)                                                    \
  std::unique_ptr<tidy::ClangTidyCheck> create##Class##Check(                  \
      StringRef Name, tidy::ClangTidyContext *Context) {                       \
    return std::make_unique<Class##Check>(Name, Context);                      \
  }

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_CHECKS_FRAMEWORK_LAUNCHCHECK_H
