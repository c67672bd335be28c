//===- LaunchCheck.cpp - The base of every cuda-launch check --------------===//

#include "Checks/Framework/LaunchCheck.h"
#include "Program/Summaries.h"
#include "Source/CompiledTargets.h"
#include "Source/Syntax.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/YAMLParser.h"

namespace clang::cuda_launch {

/// Of the launches that share a finding, how many are asked for a fix.
static constexpr size_t MaxFixAttempts = 8;

LaunchCheck::LaunchCheck(StringRef Name, tidy::ClangTidyContext *Context)
    : ClangTidyCheck(Name, Context), Name(Name), Shared(Session::of(*Context)),
      TargetNames(Options.getLocalOrGlobal("CudaArch", "")) {
  // Read as text, so that a bad value draws one message and not one a check.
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

LaunchCheck::~LaunchCheck() { Shared->remove(this); }

void LaunchCheck::storeOptions(tidy::ClangTidyOptions::OptionMap &Map) {
  Options.store(Map, "CudaArch", TargetNames);
  Options.store(Map, "CudaStrict", IsStrict);
}

void LaunchCheck::registerPPCallbacks(const SourceManager &, Preprocessor *PP,
                                      Preprocessor *) {
  Shared->setPreprocessor(PP);
}

void LaunchCheck::registerMatchers(ast_matchers::MatchFinder *Finder) {
  Shared->add(this);
  Finder->addMatcher(ast_matchers::translationUnitDecl(), this);
}

void LaunchCheck::check(const ast_matchers::MatchFinder::MatchResult &Result) {
  Shared->run(*Result.Context);
}

ArrayRef<const Target *> LaunchCheck::targets() {
  if (!Targets)
    Targets = compiledTargets(file().ast(), file().preprocessor());
  return *Targets;
}

CheckResult LaunchCheck::silence(Occurrence Worst, const Twine &IfSafe,
                                 const Twine &IfUnknown) {
  if (Worst == Occurrence::Impossible)
    return CheckResult::safe(IfSafe);
  if (Worst == Occurrence::Unknown)
    return CheckResult::unknown(IfUnknown);
  return CheckResult::unknown(
      "it is wrong only for inputs that nothing bounds");
}

const CheckResult &LaunchCheck::resultOf(const Launch &L) {
  auto Known = Results.find(&L);
  if (Known != Results.end())
    return Known->second;
  Budgets::Charge Own(file().budgets(), Name, L);
  const LaunchFacts &Facts = Shared->factsOf(L);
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
    if (LaunchCheck *Other = Shared->findCheck(Cause);
        Other && Other->resultOf(L).Fault)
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
  const SourceManager &SM = file().ast().getSourceManager();
  llvm::MapVector<SourceLocation, SmallVector<const Launch *, 1>> ByPlace;
  // For each place, the first finding there and where that is reported.
  llvm::DenseMap<SourceLocation, std::pair<const Finding *, SourceLocation>>
      First;
  llvm::DenseMap<std::pair<SourceLocation, SourceLocation>, SourceLocation>
      FirstWithCause;
  for (const Launch *L : file().launches().all()) {
    std::shared_ptr<const Finding> Found = verdictOn(*L).Fault;
    if (!Found)
      continue;
    Proviso Needed;
    if (Found->UnlessOptedIn && isSharedWithOtherFiles(Found->UnlessOptedIn))
      Needed.Kernel = keyOf(Found->UnlessOptedIn);
    addProviso(Found->Loc, Needed);

    SourceLocation Own = SM.getFileLoc(Found->Loc);
    auto [Entry, IsNew] = First.try_emplace(Own, Found.get(), Own);
    auto &[Earlier, Place] = Entry->second;
    SourceLocation ReportAt = Place;
    if (Found->Cause.first.isValid() && !mayBeSilenced(Own)) {
      // Another caller that passes a wrong value of its own is another fault.
      bool IsCallersOwn = L->Stack && Found->Loc == L->Place->getBeginLoc() &&
                          Earlier->Cause.first.isValid() &&
                          Earlier->Cause != Found->Cause;
      if (IsCallersOwn)
        ReportAt =
            SM.getFileLoc(outermostCall(L->Stack, nullptr)->getBeginLoc());
      if (IsNew || IsCallersOwn)
        ReportAt =
            FirstWithCause.try_emplace(Found->Cause, ReportAt).first->second;
      if (IsNew)
        Place = ReportAt;
    }
    ByPlace[ReportAt].push_back(L);
  }
  for (const auto &[Place, Faulty] : ByPlace)
    reportShared(Place, Faulty);
}

void LaunchCheck::reportShared(SourceLocation Place,
                               ArrayRef<const Launch *> Faulty) {
  const SourceManager &SM = file().ast().getSourceManager();
  auto FindingOf = [&](const Launch *L) { return *resultOf(*L).Fault; };
  const Launch *Shown = Faulty.front();
  std::optional<ProposedFix> Proposed;
  for (const Launch *L : Faulty.take_front(MaxFixAttempts)) {
    Finding Found = FindingOf(L);
    if (Proposed || !Found.Propose ||
        SM.getFileLoc(Found.Loc) !=
            SM.getFileLoc(FindingOf(Faulty.front()).Loc))
      continue;
    Budgets::Charge Trials(file().budgets(), Name + " fix", *L);
    Proposed = Found.Propose(FixProof(fixes()));
    if (Proposed)
      Shown = L;
  }

  // A launch that is wrong for any caller is listed once, and any other once
  // for each call that makes it so.
  llvm::SmallDenseSet<const Expr *> WrongInItself;
  for (const Launch *L : Faulty)
    if (!L->Stack)
      WrongInItself.insert(L->Place);
  auto PlaceOf = [&](const Launch *L) {
    return SM.getFileLoc((WrongInItself.contains(L->Place)
                              ? L->Place
                              : outermostCall(L->Stack, L->Place))
                             ->getBeginLoc());
  };
  Finding Found = FindingOf(Shown);
  if (SM.getFileLoc(Found.Loc) != Place) {
    llvm::erase_if(Found.Notes, [&](const Note &N) {
      return SM.getFileLoc(N.Loc) == Place;
    });
    Found.note(std::exchange(Found.Loc, Place), notes::ReachesLaunch);
  }
  llvm::SmallDenseSet<SourceLocation> Listed = {PlaceOf(Shown)};
  for (const Launch *L : Faulty)
    if (Listed.insert(PlaceOf(L)).second)
      Found.note(PlaceOf(L), notes::SameFault);
  report(Found, Proposed);
}

void LaunchCheck::addProviso(SourceLocation Loc, Proviso Needed) const {
  if (!summary())
    return;
  const SourceManager &SM = file().ast().getSourceManager();
  FullSourceLoc Place(SM.getFileLoc(Loc), SM);
  Needed.Check = Name;
  Needed.File = SM.getFilename(Place);
  Needed.Offset = Place.getFileOffset();
  Needed.Line = Place.getLineNumber();
  Needed.Column = Place.getColumnNumber();
  summary()->Provisos.push_back(std::move(Needed));
}

bool LaunchCheck::hasReported(SourceLocation Loc) const {
  return Reported.contains(file().ast().getSourceManager().getFileLoc(Loc));
}

bool LaunchCheck::mayBeSilenced(SourceLocation Loc) const {
  const SourceManager &SM = file().ast().getSourceManager();
  auto [File, Offset] = SM.getDecomposedLoc(SM.getFileLoc(Loc));
  StringRef Text = SM.getBufferData(File);
  StringRef UpToLine = Text.take_front(Text.find('\n', Offset));
  auto [Before, Line] = UpToLine.rsplit('\n');
  size_t Mark = Before.rfind("NOLINTBEGIN");
  return Line.contains("NOLINT") ||
         Before.rsplit('\n').second.contains("NOLINT") ||
         (Mark != StringRef::npos &&
          !Before.drop_front(Mark).contains("NOLINTEND"));
}

/// clang-tidy drops what is spelled in a system header's macro, such as the one
/// that gives cudaLaunchKernel a stream for each thread.
static SourceLocation inProject(const SourceManager &SM, SourceLocation Loc) {
  while (Loc.isMacroID() && SM.isInSystemMacro(Loc))
    Loc = SM.getImmediateMacroCallerLoc(Loc);
  return Loc;
}

/// Only the command can look into the other files, and it takes the assumption
/// back if they bear it out. Without it, a function that no header declares is
/// taken to be the file's own.
void LaunchCheck::weighOtherFiles(ProposedFix &Proposed,
                                  FullSourceLoc Place) const {
  const SourceManager &SM = Place.getManager();
  bool IsOtherwiseProved = summary() && Proposed.Assumptions.empty();
  FixProviso Needed{
      Name, SM.getFilename(Place).str(), Place.getFileOffset(), {}};
  llvm::SmallSetVector<StringRef, 2> Names;
  for (const FunctionDecl *F : Proposed.Unshared) {
    bool IsInHeader = !SM.isInMainFile(
        SM.getExpansionLoc(asWritten(F)->getFirstDecl()->getLocation()));
    if ((IsInHeader || IsOtherwiseProved) && Names.insert(nameOf(F)))
      Needed.Functions.push_back({nameOf(F).str(), IsInHeader});
  }
  if (Names.empty())
    return;
  Proposed.Assumptions.push_back("other files use '" +
                                 llvm::join(Names, "' and '") +
                                 "' only as this one does");
  if (IsOtherwiseProved)
    summary()->FixProvisos.push_back(std::move(Needed));
}

void LaunchCheck::report(const Finding &Found,
                         std::optional<ProposedFix> Proposed) {
  const SourceManager &SM = file().ast().getSourceManager();
  FullSourceLoc Place(SM.getFileLoc(Found.Loc), SM);
  if (!Reported.insert(Place).second)
    return;

  if (Proposed)
    weighOtherFiles(*Proposed, Place);
  bool IsProved = Proposed && Proposed->Assumptions.empty();
  diag(inProject(SM, Found.Loc), "%0")
      << Found.Message << (IsProved ? Proposed->Edits : Fix());

  auto Note = [&](SourceLocation Loc, StringRef Text, const Fix &Edits = {}) {
    diag(inProject(SM, Loc), "%0", DiagnosticIDs::Note) << Text << Edits;
  };
  for (const auto &[Loc, Text] : Found.Notes)
    Note(Loc, Text);
  if (Proposed && !IsProved)
    Note(Proposed->Loc,
         Proposed->Action + ", assuming that " +
             llvm::join(Proposed->Assumptions, ", and that "),
         Proposed->Edits);
  else if (!Proposed && Found.Advice)
    Note(Found.Advice->Loc, Found.Advice->Message);
}

} // namespace clang::cuda_launch
