//===- LaunchCheck.cpp - The base of every cuda-launch check --------------===//

#include "Checks/Framework/LaunchCheck.h"
#include "Source/CompiledTargets.h"
#include "Summary/Summaries.h"

#include "llvm/Support/YAMLParser.h"

namespace clang::cuda_launch {

/// Of the launches that share a finding, how many are asked for a fix.
static constexpr size_t MaxFixAttempts = 8;

LaunchCheck::LaunchCheck(StringRef Name, tidy::ClangTidyContext *Context)
    : ClangTidyCheck(Name, Context), Name(Name), Common(Session::of(*Context)),
      TargetNames(Options.getLocalOrGlobal("CudaArch", "")) {
  // Read as text, so that a bad value draws one message, and not one for each
  // check.
  StringRef Strict = Options.getLocalOrGlobal("CudaStrict", "");
  std::optional<bool> Flag = llvm::yaml::parseBool(Strict);
  IsStrict = Flag.value_or(Strict == "1");
  if (!Flag && !llvm::is_contained({"", "0", "1"}, Strict))
    Context->configurationDiag("invalid configuration value '%0' for option "
                               "'CudaStrict'; expected 'true' or 'false'")
        << Strict;

  llvm::Expected<TargetList> Parsed = parseTargetList(TargetNames);
  if (!Parsed)
    Context->configurationDiag("invalid configuration value for option "
                               "'CudaArch': %0")
        << toString(Parsed.takeError());
  else if (!Parsed->empty())
    Targets = *Parsed;
}

LaunchCheck::~LaunchCheck() { Common->remove(this); }

void LaunchCheck::storeOptions(tidy::ClangTidyOptions::OptionMap &Map) {
  Options.store(Map, "CudaArch", TargetNames);
  Options.store(Map, "CudaStrict", IsStrict);
}

void LaunchCheck::registerPPCallbacks(const SourceManager &, Preprocessor *PP,
                                      Preprocessor *) {
  Common->setPreprocessor(PP);
}

void LaunchCheck::registerMatchers(ast_matchers::MatchFinder *Finder) {
  Common->add(this);
  Finder->addMatcher(ast_matchers::translationUnitDecl(), this);
}

void LaunchCheck::check(const ast_matchers::MatchFinder::MatchResult &Result) {
  Common->run(*Result.Context);
}

ArrayRef<const Target *> LaunchCheck::targets() {
  if (!Targets)
    Targets = compiledTargets(file().ast(), file().preprocessor());
  return *Targets;
}

CheckResult LaunchCheck::safeOrUnknown(Occurrence Worst, const Twine &IfSafe,
                                       const Twine &IfUnknown) {
  if (Worst == Occurrence::Impossible)
    return CheckResult::safe(IfSafe);
  if (Worst == Occurrence::Unknown)
    return CheckResult::unknown(IfUnknown);
  return CheckResult::unexpected();
}

const CheckResult &LaunchCheck::resultOf(const Launch &L) {
  auto Known = Results.find(&L);
  if (Known != Results.end())
    return Known->second;
  Budgets::Charge Own(file().budgets(), Name, L);
  const LaunchFacts &Facts = Common->factsOf(L);
  CheckResult Result = judge(Facts);
  if (StringRef Limit = file().budgets().limitReached(L);
      Result.Kind == Verdict::Unknown && !Limit.empty())
    Result = CheckResult::unknown(Limit);
  if (Result.Kind == Verdict::Safe && !L.Host->isComplete())
    Result = CheckResult::unknown(L.Host->WhyIncomplete);
  if (Result.Kind == Verdict::Safe && judgesKernel() && Facts.neverRuns())
    Result = CheckResult::unknown("the kernel never runs");
  return Results.emplace(&L, Result).first->second;
}

/// Whether the file shows all the ways into the function where \p L starts, and
/// each could be judged by itself. A fault is then theirs to show.
bool LaunchCheck::isSettledByCallers(const Launch &L) {
  auto IsJudged = [&](const Launch *Other) {
    return file().index().seesAllCallers(Other->Host->Root) ||
           resultOf(*Other).Kind != Verdict::Unknown ||
           llvm::none_of(geometryOf(*Other), [](Term Size) {
             return Size->has(sym::SymbolKind::Opaque);
           });
  };
  return file().launches().isCoveredByCallers(L) &&
         llvm::all_of(file().launches().throughCallers(L), IsJudged);
}

/// Whether no other file can call the function where \p L starts, and it is
/// safe for all that this one passes.
bool LaunchCheck::isSafeForAllCallers(const Launch &L) {
  auto IsPrivate = [&](const Launch &Way) {
    return file().launches().isCoveredByCallers(Way) &&
           !isSharedWithOtherFiles(Way.Host->Root);
  };
  if (!IsPrivate(L))
    return false;
  SmallVector<const Launch *> Deeper = file().launches().throughCallers(L);
  return !Deeper.empty() && llvm::all_of(Deeper, [&](const Launch *Other) {
    return IsPrivate(*Other) || resultOf(*Other).Kind == Verdict::Safe;
  });
}

CheckResult LaunchCheck::verdictOn(const Launch &L) {
  const CheckResult &Own = resultOf(L);
  bool IsCallersMatter = Own.Fault && Own.Fault->DependsOnCallers && !IsStrict;
  if ((Own.Kind == Verdict::Unknown || IsCallersMatter) &&
      isSafeForAllCallers(L))
    return CheckResult::safe("it is safe for what each of its callers passes");
  if (!Own.Fault)
    return Own;

  SmallVector<StringRef> Causes = causes();
  if (!Own.Fault->SymptomOf.empty())
    Causes.push_back(Own.Fault->SymptomOf);
  for (StringRef Cause : Causes)
    if (SessionMember *Other = Common->findCheck(Cause);
        Other && Other->findsFault(L))
      return CheckResult::unknown(Other->name() + " finds the cause");
  if (IsCallersMatter && isSettledByCallers(L))
    return CheckResult::unknown(
        "it is judged with the values that its callers pass");
  return Own;
}

CheckResult LaunchCheck::judgeUnreached(const CallExpr *, const FunctionInfo &,
                                        const Trace &Launcher) {
  return CheckResult::unknown(
      Launcher.isComplete()
          ? "the launch is not reached in a run without errors"
          : Launcher.WhyIncomplete);
}

void LaunchCheck::checkFile() {
  FileSummary *Summary = Common->summary();
  if (Summary)
    summarize(*Summary);
  Reporter Out(*this, Name, file().program(), Summary);
  Out.setFilter(Common->filter());
  reportFindings(Out);
}

void LaunchCheck::reportFindings(Reporter &Out) {
  SmallVector<FaultyLaunch> All;
  for (const Launch *L : file().launches().all()) {
    if (std::shared_ptr<const Finding> Found = verdictOn(*L).Fault) {
      Out.addProviso(Found->Loc, provisoOnOptIns(Found->UnlessOptedIn));
      All.push_back({L, Found});
    }
  }
  for (const auto &[Place, Group] : groupRepeats(file().program(), All))
    reportGroup(Out, Place, Group);
}

/// Shows the first launch that has a fix, or else the first of all.
void LaunchCheck::reportGroup(Reporter &Out, SourceLocation Place,
                              ArrayRef<FaultyLaunch> Group) {
  Program &Units = file().program();
  SourceLocation FirstPlace = Units.fileLocOf(Group.front().Found->Loc);
  for (const FaultyLaunch &Faulty : Group.take_front(MaxFixAttempts)) {
    const Finding &Found = *Faulty.Found;
    if (!Found.Propose || Units.fileLocOf(Found.Loc) != FirstPlace)
      continue;
    Budgets::Charge Trials(file().budgets(), Name + " fix", *Faulty.L);
    if (std::optional<ProposedFix> Proposed =
            Found.Propose(FixProof(fixes()))) {
      Out.report(mergeRepeats(Units, Place, Group, Faulty),
                 std::move(Proposed));
      return;
    }
  }
  Out.report(mergeRepeats(Units, Place, Group, Group.front()));
}

} // namespace clang::cuda_launch
