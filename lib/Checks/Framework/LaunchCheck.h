//===- LaunchCheck.h - The base of every cuda-launch check ----------------===//

#ifndef CUDA_LAUNCH_CHECKS_FRAMEWORK_LAUNCHCHECK_H
#define CUDA_LAUNCH_CHECKS_FRAMEWORK_LAUNCHCHECK_H

#include "Arch/TargetList.h"
#include "Checks/Framework/Repeats.h"
#include "Checks/Framework/Reporter.h"
#include "Checks/Framework/ResultPool.h"
#include "Checks/Framework/Session.h"
#include "Fixes/Framework/FixProof.h"

#include "clang-tidy/ClangTidyCheck.h"

namespace clang::cuda_launch {

/// A check judges one launch at a time. This class runs it on each, weighs what
/// it says against callers and other checks, and has the findings reported.
class LaunchCheck : public tidy::ClangTidyCheck, public SessionMember {
public:
  LaunchCheck(StringRef Name, tidy::ClangTidyContext *Context);
  ~LaunchCheck() override;

  void registerPPCallbacks(const SourceManager &, Preprocessor *PP,
                           Preprocessor *) override;
  void registerMatchers(ast_matchers::MatchFinder *Finder) override;
  void check(const ast_matchers::MatchFinder::MatchResult &Result) override;
  void storeOptions(tidy::ClangTidyOptions::OptionMap &Map) override;

  StringRef name() const final { return Name; }
  ArrayRef<const Target *> targets() final;
  const SizeBounds &statedSizes() const final { return Sizes; }
  std::optional<Finding> describeCeiling(const Ceiling &) override {
    return std::nullopt;
  }
  void checkFile() final;
  bool findsFault(const Launch &L) final {
    return resultOf(L).Fault != nullptr;
  }
  CheckResult verdictOn(const Launch &L) final;
  CheckResult judgeUnreached(const CallExpr *Site, const FunctionInfo &In,
                             const Trace &Launcher) override;

protected:
  /// Asks a finder about one launch, and words the answer.
  virtual CheckResult judge(const LaunchFacts &Facts) = 0;

  /// The checks that find the cause where this one would find a symptom.
  virtual SmallVector<StringRef> causes() const { return {}; }

  /// Whether a proof is about what the kernel does, and so is empty for a
  /// launch that never runs.
  virtual bool judgesKernel() const { return true; }
  /// Whether a proof is about values, and so needs the launcher's whole trace.
  virtual bool judgesValues() const { return true; }

  /// By default the findings are those of judge. A fault that shows without any
  /// values can also be reported where no launch is reached.
  virtual void reportFindings(Reporter &Out);

  FileAnalysis &file() const { return Common->file(); }
  const SourceManager &sourceManager() const {
    return file().ast().getSourceManager();
  }
  FixContext &fixes() const { return Common->fixes(); }
  const LaunchFacts &factsOf(const Launch &L) const {
    return Common->factsOf(L);
  }

  /// The value of a Boolean option. clang-tidy's own functions for those link
  /// only if its compiler was ours, since GCC and Clang mangle them
  /// differently.
  bool parseFlag(const Twine &Option, StringRef Text) const;

  bool isStrict() const { return IsStrict; }
  /// The least occurrence that is reported.
  Occurrence threshold() const {
    return IsStrict ? Occurrence::Unexpected : Occurrence::Expected;
  }
  bool shouldReport(const ScenarioResult &Found) const {
    return Found.Occurs >= threshold();
  }

  /// The result where the worst that was found is not reported.
  static CheckResult safeOrUnknown(Occurrence Worst, const Twine &IfSafe,
                                   const Twine &IfUnknown);
  /// The same, where the analysis may have given up for the reason \p Why.
  static CheckResult safeOrUnknown(bool IsProved, const Twine &IfSafe,
                                   StringRef Why, StringRef Otherwise) {
    return IsProved ? CheckResult::safe(IfSafe)
                    : CheckResult::unknown(Why.empty() ? Otherwise : Why);
  }

private:
  const CheckResult &resultOf(const Launch &L);
  CheckResult weigh(const Launch &L);
  const CheckResult &weighed(const Launch &L);
  bool lacksExcuse(const Launch &L, const Finding &Found);
  bool isSettledByCallers(const Launch &L);
  bool isSafeForAllCallers(const Launch &L);
  bool isSafeForAnyCaller(const Launch &L);
  bool outgrowsItsCallers(const Launch &L, const Finding &Found);
  ArrayRef<std::shared_ptr<const Finding>> ceilingsOf(const Launch &L);
  void reportGroup(Reporter &Out, SourceLocation Place,
                   ArrayRef<FaultyLaunch> Group);

  std::string Name;
  std::shared_ptr<Session> Common;
  StringRef TargetNames;
  std::optional<TargetList> Targets;
  StringRef SizeList;
  SizeBounds Sizes;
  bool IsStrict;
  /// What the check itself finds, and what comes of that.
  llvm::DenseMap<const Launch *, const CheckResult *> Results;
  llvm::DenseMap<const Launch *, const CheckResult *> Verdicts;
  ResultPool Kept;
  std::map<const Launch *, SmallVector<std::shared_ptr<const Finding>, 0>>
      Ceilings;
};

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_CHECKS_FRAMEWORK_LAUNCHCHECK_H
