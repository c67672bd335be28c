//===- EditorChecks.cpp - The checks, as clangd runs them -----------------===//
//
// A parse shows the command's answer if there is one for its text. Otherwise
// the command is asked, and meanwhile the checks run on the file alone, or the
// last findings stay.
//
//===----------------------------------------------------------------------===//

#include "EditorChecks.h"
#include "Checks/Framework/Finding.h"
#include "Checks/Framework/Session.h"
#include "Checks/Registry.h"
#include "CommandArguments.h"
#include "FindingRecorder.h"
#include "OpenFiles.h"
#include "ShowAnswer.h"
#include "Support/CheckList.h"
#include "Support/Compat.h"
#include "Support/WrittenLaunches.h"
#include "clang-tidy/ClangTidyCheck.h"
#include "clang-tidy/ClangTidyModule.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/ADT/STLExtras.h"
#include <memory>
#include <utility>

namespace clang::cuda_launch {
namespace {

/// How many steps of the evaluator take as long as instantiating a function.
constexpr uint64_t StepsPerInstance = 300;

/// What the checks of one parse decide together.
class Parse {
public:
  /// clangd makes, runs and destroys the checks of a parse on one thread.
  static inline thread_local std::weak_ptr<Parse> Current;

  static std::shared_ptr<Parse>
  join(StringRef Check, tidy::ClangTidyContext &Context, Preprocessor &PP) {
    std::shared_ptr<Parse> Result = Current.lock();
    if (!Result)
      Current = Result = std::make_shared<Parse>(Context, PP);
    Result->Checks.push_back(Check.str());
    return Result;
  }

  Parse(tidy::ClangTidyContext &Context, Preprocessor &PP)
      : Context(Context), Analysis(Session::of(Context)),
        SM(PP.getSourceManager()), Text(SM.getBufferData(SM.getMainFileID())),
        IsForCommand(PP.getLangOpts().CUDA ||
                     !findWrittenLaunches(Text).empty()) {
    Analysis->setFilter([this](const Finding &Found) { return admit(Found); });
    if (!IsForCommand)
      return;
    const ParsePlan &Plan = Outcome.Followed =
        OpenFiles::instance().plan(Context.getCurrentFile(), Text);
    Outcome.CarriedOver =
        Plan.MayCarryOver && !Plan.Earlier->callsForAnalysis(Text);
    Shown = recordFindings(PP.getDiagnostics());
  }

  bool skipsAnalysis() const {
    return Outcome.Followed.Known || Outcome.CarriedOver;
  }

  bool admitInstance() {
    ++Instances;
    return !skipsAnalysis();
  }

  void finish() {
    if (std::exchange(IsFinished, true))
      return;
    const StringRef File = Context.getCurrentFile();
    if (!IsForCommand || SM.getDiagnostics().hasUncompilableErrorOccurred()) {
      OpenFiles::instance().forgetParse(File);
      return;
    }
    const ParsePlan &Plan = Outcome.Followed;
    if (Plan.Known)
      showAnswer(*Plan.Known, Context, SM);
    if (Outcome.CarriedOver) {
      showAnswer(Plan.Earlier->carriedOver(File, Text), Context, SM);
      Outcome.ShowedOwnFinding = !Shown->Findings.empty();
    }
    Snapshot Taken{Text.str(), *Shown, Analysis->effort()};
    Taken.Spent.Steps += Instances * StepsPerInstance;
    if (skipsAnalysis())
      Taken.Spent = Plan.Earlier->Spent;
    llvm::sort(Checks);
    Settings Under = settingsOfThisThread();
    llvm::append_range(Under.ForCommand,
                       checkArguments(Checks, Context.getOptions()));
    OpenFiles::instance().parsed(File, std::move(Taken), std::move(Under),
                                 Outcome);
  }

private:
  bool admit(const Finding &Found) {
    const bool Waits = Found.NeedsOtherFiles && Outcome.Followed.AwaitsAnswer;
    (Waits ? Outcome.WithheldOwnFinding : Outcome.ShowedOwnFinding) = true;
    return !Waits;
  }

  tidy::ClangTidyContext &Context;
  std::shared_ptr<Session> Analysis;
  SourceManager &SM;
  StringRef Text;
  /// Whether a run over the whole project would report on this file.
  bool IsForCommand;
  std::vector<std::string> Checks;
  ParseOutcome Outcome;
  std::shared_ptr<const Answer> Shown;
  uint64_t Instances = 0;
  bool IsFinished = false;
};

/// Stands for the check of its name, and runs it unless the parse skips that.
class EditorCheck : public tidy::ClangTidyCheck {
public:
  EditorCheck(StringRef Name, tidy::ClangTidyContext *Context,
              std::unique_ptr<ClangTidyCheck> Own)
      : ClangTidyCheck(Name, Context), Context(*Context), Own(std::move(Own)) {}

  bool isLanguageVersionSupported(const LangOptions &LangOpts) const override {
    return Own->isLanguageVersionSupported(LangOpts);
  }

  void registerPPCallbacks(const SourceManager &SM, Preprocessor *PP,
                           Preprocessor *ModuleExpander) override {
    Common = Parse::join(getID(), Context, *PP);
    if (!Common->skipsAnalysis())
      Own->registerPPCallbacks(SM, PP, ModuleExpander);
  }

  void registerMatchers(ast_matchers::MatchFinder *Finder) override {
    if (!Common->skipsAnalysis())
      Own->registerMatchers(Finder);
    // Only a callback with a matcher is told of the end.
    Finder->addMatcher(ast_matchers::translationUnitDecl(), this);
  }

  void onEndOfTranslationUnit() override { Common->finish(); }

private:
  tidy::ClangTidyContext &Context;
  std::shared_ptr<Parse> Common;
  std::unique_ptr<ClangTidyCheck> Own;
};

class EditorModule : public tidy::ClangTidyModule {
public:
  void addCheckFactories(tidy::ClangTidyCheckFactories &Factories) override {
    const auto Add = [&](StringRef ShortName, auto *CreateOwn) {
      Factories.registerCheckFactory(
          (CheckPrefix + ShortName).str(),
          [CreateOwn](StringRef Name, tidy::ClangTidyContext *Context) {
            return std::make_unique<EditorCheck>(Name, Context,
                                                 CreateOwn(Name, Context));
          });
    };
#define CHECK(Class, Name) Add(Name, create##Class##Check);
#include "Checks/Checks.def"
  }
};

} // namespace

bool admitHeaderInstance() {
  const std::shared_ptr<Parse> Running = Parse::Current.lock();
  return !Running || Running->admitInstance();
}

static const tidy::ClangTidyModuleRegistry::Add<EditorModule>
    ModuleEntry("cuda-launch-module",
                "Finds and fixes bad CUDA kernel launches.");

} // namespace clang::cuda_launch
