//===- LaunchCheck.cpp - The base of every cuda-launch check --------------===//

#include "Checks/Framework/LaunchCheck.h"
#include "Checks/Framework/CeilingFinding.h"
#include "Program/Callers.h"
#include "Query/GivenValues.h"
#include "Support/KnownLibraries.h"
#include "clang/AST/ASTLambda.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/YAMLParser.h"

namespace clang::cuda_launch {

/// Of the launches that share a finding, how many are asked for a fix.
static constexpr size_t MaxFixAttempts = 8;

LaunchCheck::LaunchCheck(StringRef Name, tidy::ClangTidyContext *Context)
    : ClangTidyCheck(Name, Context), Name(Name), Common(Session::of(*Context)),
      TargetNames(Options.getLocalOrGlobal("CudaArch", "")),
      SizeList(Options.getLocalOrGlobal("CudaSizes", "")) {
  // Named alone, so that a bad value draws one message, and not one for each
  // check.
  IsStrict =
      parseFlag("CudaStrict", Options.getLocalOrGlobal("CudaStrict", ""));

  llvm::Expected<TargetList> Parsed = parseTargetList(TargetNames);
  if (!Parsed)
    Context->configurationDiag("invalid configuration value for option "
                               "'CudaArch': %0")
        << toString(Parsed.takeError());
  else if (!Parsed->empty())
    Targets = *Parsed;

  if (llvm::Error Bad = parseSizeBounds(SizeList).moveInto(Sizes))
    Context->configurationDiag(
        "invalid configuration value for option 'CudaSizes': %0")
        << toString(std::move(Bad));
}

LaunchCheck::~LaunchCheck() { Common->remove(this); }

void LaunchCheck::storeOptions(tidy::ClangTidyOptions::OptionMap &Map) {
  Options.store(Map, "CudaArch", TargetNames);
  Options.store(Map, "CudaSizes", SizeList);
  Options.store(Map, "CudaStrict", llvm::toStringRef(IsStrict));
}

bool LaunchCheck::parseFlag(const Twine &Option, StringRef Text) const {
  const std::optional<bool> Flag = llvm::yaml::parseBool(Text);
  if (!Flag && !llvm::is_contained({"", "0", "1"}, Text))
    configurationDiag("invalid configuration value '%0' for option '%1'; "
                      "expected 'true' or 'false'")
        << Text << Option.str();
  return Flag.value_or(Text == "1");
}

void LaunchCheck::registerPPCallbacks(const SourceManager &, Preprocessor *PP,
                                      Preprocessor *) {
  Common->setPreprocessor(PP);
  markLibraryHeaders(*PP);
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
    Targets = Common->compiledTargets();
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
  if (const CheckResult *Known = Results.lookup(&L))
    return *Known;
  Budgets::Charge Own(file().budgets(), Name, L);
  const LaunchFacts &Facts = Common->factsOf(L);
  CheckResult Result = judge(Facts);
  if (StringRef Limit = file().budgets().limitReached(L);
      Result.Kind == Verdict::Unknown && !Limit.empty())
    Result = CheckResult::unknown(Limit);
  if (Result.Kind == Verdict::Safe && judgesValues() && !L.Host->isComplete())
    Result = CheckResult::unknown(L.Host->WhyIncomplete);
  if (Result.Kind == Verdict::Safe && judgesKernel() && Facts.neverRuns())
    Result = CheckResult::unknown("the kernel never runs");
  if (const FunctionDecl *Kernel =
          Result.Fault ? Result.Fault->UnlessOptedIn : nullptr;
      Kernel && isHandedOnElsewhere(file().program(), Kernel))
    Result = CheckResult::unknown("another file may opt in for the kernel");
  return *(Results[&L] = &Kept.keep(std::move(Result)));
}

/// Whether \p Found needs an excuse that no caller of \p L gives.
bool LaunchCheck::lacksExcuse(const Launch &L, const Finding &Found) {
  const LaunchIndex &Index = file().launches();
  auto WasTried = [&](const Launch *Outer) {
    return resultOf(*Outer).Kind != Verdict::Unknown ||
           resultOf(*Outer).WasTried;
  };
  // Callers may choose among the code of several targets.
  auto IsSparedTarget = [&](const Launch *Other) {
    return Other->Host == L.Host && Other->Id == L.Id &&
           !Other->CompiledFor.empty() && !resultOf(*Other).Fault;
  };
  return Found.NeedsExcuse && file().program().seesOtherFiles() &&
         llvm::none_of(Index.throughCallers(L), WasTried) &&
         llvm::none_of(Index.at(L.Site), IsSparedTarget);
}

/// Whether a fault that depends on the callers of the function where \p L
/// starts is theirs to show.
bool LaunchCheck::isSettledByCallers(const Launch &L) {
  const LaunchIndex &Index = file().launches();
  // A size that a caller does not know either may be any.
  auto IsJudged = [&](const Launch *Other) {
    return Index.callersOf(*Other) != Callers::Unbound ||
           resultOf(*Other).Kind != Verdict::Unknown ||
           llvm::none_of(geometryOf(*Other), [](Term Size) {
             return Size->has(sym::SymbolKind::Opaque);
           });
  };
  return Index.callersOf(L) == Callers::NotFollowed ||
         (Index.isCoveredByCallers(L) &&
          llvm::all_of(Index.throughCallers(L), IsJudged));
}

/// Whether all callers of the function where \p L starts are in sight, and it
/// is safe for what they pass.
bool LaunchCheck::isSafeForAllCallers(const Launch &L) {
  const LaunchIndex &Index = file().launches();
  if (!Index.isCoveredByCallers(L) || (!file().program().seesOtherFiles() &&
                                       isSharedWithOtherFiles(L.Host->Root)))
    return false;
  ArrayRef<const Launch *> Deeper = Index.throughCallers(L);
  return !Deeper.empty() && llvm::all_of(Deeper, [&](const Launch *Other) {
    return weighed(*Other).Kind == Verdict::Safe;
  });
}

/// Whether a function on the way to \p L was shown safe whatever it is given.
bool LaunchCheck::isSafeForAnyCaller(const Launch &L) {
  return L.Stack && L.Host->isComplete() &&
         llvm::any_of(file().launches().fromCallees(L),
                      [&](const Launch *Inner) {
                        return resultOf(*Inner).Kind == Verdict::Safe;
                      });
}

/// Whether \p Found is for sizes that the project states, while the callers of
/// \p L only pass the constants of today.
bool LaunchCheck::outgrowsItsCallers(const Launch &L, const Finding &Found) {
  const LaunchIndex &Index = file().launches();
  sym::TermSet Inputs(Found.Inputs.begin(), Found.Inputs.end());
  return Found.IsPastCeiling &&
         !file().symbols().Stated.among(Inputs).empty() &&
         llvm::all_of(Index.throughCallers(L), [&](const Launch *Outer) {
           return !Index.isCoveredByCallers(*Outer)
                      ? llvm::all_of(geometryOf(*Outer),
                                     std::mem_fn(&sym::TermNode::isConstant))
                      : resultOf(*Outer).Kind != Verdict::Safe;
         });
}

CheckResult LaunchCheck::weigh(const Launch &L) {
  const CheckResult &Own = resultOf(L);
  if (Own.Kind == Verdict::Unknown && isSafeForAnyCaller(L))
    return CheckResult::safe("it is safe for whatever its caller passes");
  // What a lambda captures is as its function leaves it, even for CudaStrict.
  bool HeedsCallers = !IsStrict || isLambdaCallOperator(L.Host->Root);
  // Only the host knows which target's code a launch is meant for.
  bool IsCallersMatter =
      Own.Fault && HeedsCallers && !outgrowsItsCallers(L, *Own.Fault) &&
      (!L.CompiledFor.empty() ||
       (Own.Fault->DependsOnCallers && !Own.Fault->ContradictsItself));
  // CudaStrict speaks of what a kernel relies on, but not of a shape that each
  // caller gets right.
  bool IsShapeForStrict =
      IsStrict && !judgesKernel() && Own.Fault && Own.Fault->DependsOnCallers &&
      !Own.Fault->ContradictsItself && !Own.Fault->IsPastCeiling;
  if ((Own.Kind == Verdict::Unknown || IsCallersMatter || IsShapeForStrict) &&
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

  if (IsCallersMatter && isSettledByCallers(L) && !lacksExcuse(L, *Own.Fault))
    return CheckResult::unknown(
        "it is judged with the values that its callers pass");
  if (IsCallersMatter &&
      choosesGivenValue(file().symbols(), L, Own.Fault->Inputs))
    return CheckResult::unknown("it is wrong only for some sizes that other "
                                "code works out for it");

  if (file().program().seesOtherFiles())
    return Own;
  Finding Alone = *Own.Fault;
  Alone.NeedsOtherFiles |=
      (IsCallersMatter && isSharedWithOtherFiles(L.Host->Root)) ||
      (Alone.UnlessOptedIn && Alone.UnlessOptedIn->isExternallyVisible());
  return Alone;
}

/// The ceilings that CudaStrict has this check report.
ArrayRef<std::shared_ptr<const Finding>>
LaunchCheck::ceilingsOf(const Launch &L) {
  if (!IsStrict)
    return {};
  auto [Entry, IsNew] = Ceilings.try_emplace(&L);
  if (IsNew)
    for (const Ceiling *Found : Common->ceilings().reachableAt(L))
      if (std::optional<Finding> Words = describeCeiling(*Found))
        Entry->second.push_back(std::make_shared<Finding>(
            completeCeiling(factsOf(L), *Found, *Words, fixes())));
  return Entry->second;
}

const CheckResult &LaunchCheck::weighed(const Launch &L) {
  if (const CheckResult *Known = Verdicts.lookup(&L))
    return *Known;
  const CheckResult &Weighed = Kept.keep(weigh(L));
  Verdicts[&L] = &Weighed;
  return Weighed;
}

CheckResult LaunchCheck::verdictOn(const Launch &L) {
  return weighed(L).Fault || ceilingsOf(L).empty()
             ? weighed(L)
             : CheckResult(*ceilingsOf(L).front());
}

CheckResult LaunchCheck::judgeUnreached(const CallExpr *, const FunctionInfo &,
                                        const Trace &Launcher) {
  return CheckResult::unknown(
      Launcher.isComplete()
          ? "the launch is not reached in a run without errors"
          : Launcher.WhyIncomplete);
}

void LaunchCheck::checkFile() {
  Reporter Out(*this, file().program());
  Out.setFilter(Common->filter());
  reportFindings(Out);
}

void LaunchCheck::reportFindings(Reporter &Out) {
  SmallVector<FaultyLaunch> All;
  for (const Launch *L : file().launches().all()) {
    if (std::shared_ptr<const Finding> Found = weighed(*L).Fault)
      All.push_back({L, Found});
  }
  // After those, since a fault that is expected tells more than its ceiling.
  for (const Launch *L : file().launches().all())
    for (const std::shared_ptr<const Finding> &Found : ceilingsOf(*L))
      All.push_back({L, Found});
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
