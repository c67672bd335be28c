//===- UncheckedErrorCheck.cpp - A launch whose error nothing reads -------===//

#include "Checks/Framework/LaunchCheck.h"
#include "ErrorFlow/ErrorFlow.h"
#include "Fixes/DroppedErrors.h"
#include "Program/Summaries.h"
#include "Source/Syntax.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/ADT/StringExtras.h"

namespace clang::cuda_launch {

static constexpr std::pair<StringRef, ErrorScope> Scopes[] = {
    {"Immediate", ErrorScope::Immediate},
    {"Function", ErrorScope::Function},
    {"Caller", ErrorScope::Caller}};

static Finding describe(const CallExpr *Site, const LaunchErrorReport &Report) {
  const ErrorFate &Local = Report.Local;
  const ErrorFate &Lost = Local.isLost() ? Local : Report.InCaller;
  Finding Found(Site->getBeginLoc(),
                Local.Overtaken ? "the error of this launch is not read before "
                                  "the next CUDA call"
                : Local.Read
                    ? "the error of this launch is not read on every path"
                    : "nothing reads the error of this launch");
  if (Local.Overtaken)
    Found.note(Local.Overtaken->getBeginLoc(), "this call comes first");
  else if (Lost.Stranded)
    Found.note(Lost.Stranded->getBeginLoc(),
               "this runs it on another host thread, and only that thread can "
               "read its error");
  else if (Lost.Cleared)
    Found.note(
        Lost.Cleared->getBeginLoc(),
        "this clears the error, and in this build nothing tests the result");
  else if (Local.Read)
    Found.note(Local.Read->getBeginLoc(), "a path skips this check");
  else if (Local.Synchronized)
    Found.note(
        Local.Synchronized->getBeginLoc(),
        "synchronizing returns success after a launch that was rejected");
  if (Report.CarelessCall)
    Found.note(Report.CarelessCall->getBeginLoc(),
               "nor is it read after this call");
  return Found;
}

static Proviso provisoFor(const LaunchErrorReport &Report) {
  Proviso Needed;
  Needed.Helpers = keysOf(Report.Helpers);
  if (!Report.IsLostInFile)
    Needed.Exits = keysOf(Report.Exits);
  return Needed;
}

namespace {

class UncheckedErrorCheck : public LaunchCheck {
public:
  UncheckedErrorCheck(StringRef Name, tidy::ClangTidyContext *Context)
      : LaunchCheck(Name, Context), ScopeName(Options.get("Scope", "Function")),
        CheckFunctions(Options.get("CheckFunctions", "")),
        CheckMacro(Options.get("CheckMacro", "").trim()) {
    const auto *Scope = llvm::find_if(Scopes, [&](const auto &Entry) {
      return Entry.first.equals_insensitive(ScopeName);
    });
    if (Scope != std::end(Scopes))
      Policy.Scope = Scope->second;
    else
      configurationDiag("invalid configuration value '%0' for option 'Scope'; "
                        "expected 'Immediate', 'Function' or 'Caller'")
          << ScopeName;
    if (!llvm::all_of(CheckMacro, [](char C) {
          return isAsciiIdentifierContinue(C) || C == ':';
        })) {
      configurationDiag(
          "invalid configuration value '%0' for option "
          "'CheckMacro'; expected the name of a macro or a function")
          << CheckMacro;
      CheckMacro = "";
    }

    SmallVector<StringRef> Names;
    llvm::SplitString(CheckFunctions, Names, ",; \t\r\n");
    for (StringRef Function : Names)
      Policy.CheckFunctions.insert(Function.ltrim(':'));
    Policy.TrustsAssert = !isStrict();
  }

  void storeOptions(tidy::ClangTidyOptions::OptionMap &Map) override {
    LaunchCheck::storeOptions(Map);
    Options.store(Map, "Scope", ScopeName);
    Options.store(Map, "CheckFunctions", CheckFunctions);
    Options.store(Map, "CheckMacro", CheckMacro);
  }

  // The flow needs no values, so it also covers launches that a budget hides.
  void checkFile() override {
    Policy.HasOpenMP = file().preprocessor().isMacroDefined("_OPENMP");
    Flow.emplace(file().ast(), file().index(), Policy);
    ErrorPolicy Hopeful = Policy;
    Hopeful.PassesHelpers = true;
    ErrorFlow PastHelpers(file().ast(), file().index(), Hopeful);
    if (summary())
      summarizeErrors(file().index(), *Flow, PastHelpers, *summary());

    // A template's instantiations are one launch.
    llvm::MapVector<SourceLocation, UncheckedLaunch> ByPlace;
    for (const FunctionInfo &In : file().index().functions()) {
      for (const CallExpr *Site : In.Launches) {
        LaunchErrorReport Report = Flow->follow(Site, In);
        if (!Report.IsUnchecked && Report.Doubt && summary())
          Report = PastHelpers.follow(Site, In);
        if (!Report.IsUnchecked)
          continue;
        addProviso(Site->getBeginLoc(), provisoFor(Report));
        UncheckedLaunch &Unchecked =
            ByPlace
                .insert({file().ast().getSourceManager().getFileLoc(
                             Site->getBeginLoc()),
                         {Site, In.Definition, Report, {}}})
                .first->second;
        llvm::append_range(Unchecked.Ways, file().launches().at(Site));
      }
    }
    if (!ByPlace.empty())
      reportAll(llvm::to_vector<0>(llvm::make_second_range(ByPlace)));
  }

  CheckResult judgeUnreached(const CallExpr *Site, const FunctionInfo &In,
                             const Trace &) override {
    LaunchErrorReport Report = Flow->follow(Site, In);
    if (Report.IsUnchecked)
      return describe(Site, Report);
    if (Report.Doubt)
      return CheckResult::unknown("code out of sight may read the error");
    if (Report.HasUnseenCallers)
      return CheckResult::unknown("callers out of sight may read the error");
    if (Report.IsPresumed)
      return CheckResult::unknown(
          "a read of the error is not certain to run, or "
          "to be acted on");
    return CheckResult::safe("the error is read on every path");
  }

private:
  CheckResult judge(const LaunchFacts &Facts) override {
    const Launch &L = Facts.L;
    const FunctionInfo *In = file().index().find(L.launcher());
    return In ? judgeUnreached(L.Site, *In, *L.Host)
              : CheckResult::unknown("the launch is in a library");
  }

  bool judgesKernel() const override { return false; }

  /// Reports a broken check once, and each launch that has none at all.
  void reportAll(SmallVector<UncheckedLaunch, 0> Launches) {
    llvm::MapVector<SourceLocation, Finding> Causes;
    SmallVector<UncheckedLaunch, 0> Bare;
    for (auto [Unchecked, Broken] :
         llvm::zip(Launches, findBrokenChecks(fixes(), Launches))) {
      SourceLocation Place = Unchecked.Site->getBeginLoc();
      if (!Broken || mayBeSilenced(Place)) {
        Bare.push_back(Unchecked);
        continue;
      }
      addProviso(Broken->Loc, provisoFor(Unchecked.Report));
      Causes.insert({Broken->Loc, Finding(Broken->Loc, Broken->Message)})
          .first->second.note(Place, notes::LosesError);
    }
    for (const Finding &Cause : llvm::make_second_range(Causes))
      report(Cause, std::nullopt);

    proposeChecks(fixes(), CheckMacro, Bare);
    for (const UncheckedLaunch &Unchecked : Bare) {
      Finding Found = describe(Unchecked.Site, Unchecked.Report);
      Found.Advice = {Found.Loc,
                      "read cudaGetLastError() after it, and handle a "
                      "failure in a way that suits this place"};
      report(Found, Unchecked.Proposed);
    }
  }

  StringRef ScopeName;
  StringRef CheckFunctions;
  StringRef CheckMacro;
  ErrorPolicy Policy;
  std::optional<ErrorFlow> Flow;
};

} // namespace

DEFINE_CHECK(UncheckedError)

} // namespace clang::cuda_launch
