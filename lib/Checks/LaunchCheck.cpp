//===- LaunchCheck.cpp - The base of every cuda-launch check --------------===//

#include "LaunchCheck.h"
#include "Summaries.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/Support/YAMLParser.h"

namespace clang::cuda_launch {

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
    Targets = file().compiledTargets();
  return *Targets;
}

Judgement LaunchCheck::silence(Likelihood Worst, const Twine &IfSafe,
                               const Twine &IfUnknown) {
  if (Worst == Likelihood::Impossible)
    return Judgement::safe(IfSafe);
  if (Worst == Likelihood::Unknown)
    return Judgement::unknown(IfUnknown);
  return Judgement::unknown("it is wrong only for inputs that nothing bounds");
}

const Judgement &LaunchCheck::judgementOf(const Launch &L) {
  auto Known = Judgements.find(&L);
  if (Known == Judgements.end())
    Known = Judgements.emplace(&L, judge(Shared->factsOf(L))).first;
  return Known->second;
}

/// Whether the file shows all the ways into the function where \p L starts, and
/// each could be judged by itself. A fault is then theirs to show.
bool LaunchCheck::isSettledByCallers(const Launch &L) {
  const FunctionIndex &Index = file().index();
  if (!Index.seesAllCallers(L.Host->Root))
    return false;
  SmallVector<const Launch *> Deeper = file().throughCallers(L);
  auto IsJudged = [&](const Launch *Other) {
    return Index.seesAllCallers(Other->Host->Root) ||
           judgementOf(*Other).Outcome != Verdict::Unknown ||
           llvm::none_of(geometryOf(*Other), [](Term Size) {
             return Size->has(sym::SymbolKind::Opaque);
           });
  };
  return llvm::all_of(Deeper, IsJudged) &&
         llvm::all_of(Index.find(L.Host->Root)->Callers,
                      [&](const FunctionInfo::Caller &C) {
                        return !isa<LambdaExpr>(C.Call) &&
                               file().isFullyEvaluated(C.Function->Definition);
                      });
}

Judgement LaunchCheck::verdictOn(const Launch &L) {
  const Judgement &Own = judgementOf(L);
  if (Own.Outcome == Verdict::Safe && L.Host->MayRepeat)
    return Judgement::unknown(L.Host->Gap);
  if (!Own.Fault) {
    StringRef Limit = file().limitReached(L);
    return Own.Outcome == Verdict::Unknown && !Limit.empty()
               ? Judgement::unknown(Limit)
               : Own;
  }
  SmallVector<StringRef> Causes = causes();
  if (!Own.Fault->SymptomOf.empty())
    Causes.push_back(Own.Fault->SymptomOf);
  for (StringRef Cause : Causes)
    if (LaunchCheck *Other = Shared->findCheck(Cause);
        Other && Other->judgementOf(L).Fault)
      return Judgement::unknown(Other->name() + " finds the cause");
  if (Own.Fault->DependsOnCallers && !IsStrict && isSettledByCallers(L))
    return Judgement::unknown(
        "it is judged with the values that its callers pass");
  return Own;
}

Judgement LaunchCheck::judgeUnreached(const CallExpr *, const FunctionInfo &,
                                      const Trace &Launcher) {
  return Judgement::unknown(
      Launcher.isComplete()
          ? "the launch is not reached in a run without errors"
          : Launcher.Gap);
}

void LaunchCheck::checkFile() {
  llvm::MapVector<SourceLocation, std::shared_ptr<const Finding>> ByPlace;
  for (const Launch *L : file().launches()) {
    std::shared_ptr<const Finding> Found = verdictOn(*L).Fault;
    if (!Found)
      continue;
    Proviso Needed;
    if (Found->UnlessOptedIn && isSharedWithOtherFiles(Found->UnlessOptedIn))
      Needed.Kernel = keyOf(Found->UnlessOptedIn);
    addProviso(Found->Loc, Needed);
    std::shared_ptr<const Finding> &Best =
        ByPlace[file().ast().getSourceManager().getFileLoc(Found->Loc)];
    if (!Best || (Found->hasFix() && !Best->hasFix()))
      Best = std::move(Found);
  }
  llvm::DenseSet<std::pair<SourceLocation, SourceLocation>> Causes;
  for (const auto &[Place, Found] : ByPlace)
    if (Found->Cause.first.isInvalid() || Causes.insert(Found->Cause).second)
      report(*Found);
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

bool LaunchCheck::mayBuildFix(SourceLocation Loc) {
  static constexpr unsigned MaxPlaces = 64;
  static constexpr unsigned MaxAttempts = 8;
  return (FixAttempts.size() < MaxPlaces || FixAttempts.contains(Loc)) &&
         ++FixAttempts[Loc] <= MaxAttempts;
}

void LaunchCheck::report(const Finding &Found) {
  const SourceManager &SM = file().ast().getSourceManager();
  if (!Reported.insert(SM.getFileLoc(Found.Loc)).second)
    return;
  diag(Found.Loc, "%0") << Found.Message << Found.Remedy;
  for (const Note &N : Found.Notes)
    diag(N.Loc, "%0", DiagnosticIDs::Note) << N.Message << N.Choice;
}

} // namespace clang::cuda_launch
