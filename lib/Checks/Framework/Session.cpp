//===- Session.cpp - What the checks share for one file -------------------===//

#include "Checks/Framework/Session.h"
#include "Checks/Framework/LaunchCheck.h"
#include "Program/Summaries.h"
#include "Source/Syntax.h"
#include <mutex>
#include <set>

namespace clang::cuda_launch {

template <typename Report>
static const Report &once(std::optional<Report> &Known, const KernelView &View,
                          StringRef Purpose,
                          Report (*Check)(const KernelView &)) {
  if (Known)
    return *Known;
  Budgets::Charge Own(View.File.budgets(), Purpose, View.L);
  Known = Check(View);
  if (StringRef Limit = View.File.budgets().limitReached(View.L);
      !Known->Doubt.empty() && !Limit.empty())
    Known->Doubt = Limit;
  return *Known;
}

const CoverageReport &LaunchFacts::coverage() const {
  return once(Coverage, *this, "coverage", checkCoverage);
}

const BoundsReport &LaunchFacts::bounds() const {
  return once(Bounds, *this, "bounds", checkBounds);
}

bool LaunchFacts::neverRuns() const {
  if (!NeverRuns) {
    Budgets::Charge Own(File.budgets(), "running", L);
    NeverRuns = Scenario(File, L).running().isRefuted();
  }
  return *NeverRuns;
}

std::shared_ptr<Session> Session::of(const tidy::ClangTidyContext &Context) {
  // clang-tidy gives checks no shared place other than their context.
  static std::mutex Guard;
  static std::map<const tidy::ClangTidyContext *, std::weak_ptr<Session>> Open;
  std::scoped_lock Lock(Guard);
  for (auto Entry = Open.begin(); Entry != Open.end();)
    Entry = Entry->second.expired() ? Open.erase(Entry) : std::next(Entry);

  std::shared_ptr<Session> Shared = Open[&Context].lock();
  if (!Shared || Shared->HasRun)
    Open[&Context] = Shared = std::make_shared<Session>();
  return Shared;
}

void Session::run(ASTContext &AST) {
  // Clang drops what it cannot compile, which may be the guard or the check.
  if (std::exchange(HasRun, true) || !PP ||
      AST.getDiagnostics().hasUncompilableErrorOccurred())
    return;
  File = std::make_unique<FileAnalysis>(AST, *PP);
  llvm::sort(Checks, [](const LaunchCheck *A, const LaunchCheck *B) {
    return A->name() < B->name();
  });
  for (LaunchCheck *Check : Checks)
    Check->checkFile();
  if (IsRecording) {
    record();
    summarizeKernels(*File, Summary);
  }
  Facts.clear();
  Fixes.reset();
  File.reset();
}

const LaunchFacts &Session::factsOf(const Launch &L) {
  std::unique_ptr<LaunchFacts> &Known = Facts[&L];
  if (!Known)
    Known = std::make_unique<LaunchFacts>(*File, L);
  return *Known;
}

FixContext &Session::fixes() {
  if (!Fixes)
    Fixes = std::make_unique<FixContext>(*File);
  return *Fixes;
}

LaunchCheck *Session::findCheck(StringRef Name) const {
  const auto *Found = llvm::find_if(Checks, [&](const LaunchCheck *Check) {
    return Check->name().drop_front(CheckPrefix.size()) == Name;
  });
  return Found == Checks.end() ? nullptr : *Found;
}

static LaunchReport reportAt(const Expr *Place, const FunctionDecl *Caller) {
  const SourceManager &SM = Caller->getASTContext().getSourceManager();
  PresumedLoc Where = SM.getPresumedLoc(SM.getFileLoc(Place->getBeginLoc()),
                                        /*UseLineDirectives=*/false);
  LaunchReport Report;
  if (Where.isValid()) {
    Report.File = Where.getFilename();
    Report.Line = Where.getLine();
    Report.Column = Where.getColumn();
  }
  Report.Caller = spell(Caller);
  Report.Kernel = Report.SharedMemory = "?";
  Report.Grid = Report.Block = {"?", "?", "?"};
  return Report;
}

void Session::record() {
  std::multimap<std::tuple<std::string, unsigned, unsigned>, LaunchReport>
      ByPlace;
  auto Add = [&](LaunchReport Report,
                 llvm::function_ref<CheckResult(LaunchCheck &)> Judge) {
    for (LaunchCheck *Check : Checks) {
      CheckResult Result = Judge(*Check);
      Report.Verdicts.push_back(
          {Check->name().str(), Result.Kind, Result.Reason});
    }
    ByPlace.emplace(std::tuple(Report.File, Report.Line, Report.Column),
                    Report);
  };

  std::set<std::tuple<const Expr *, const Trace *, const Trace *>> Seen;
  for (const Launch *L : File->launches().all()) {
    if (!Seen.insert({L->Place, L->Host, &File->kernels().of(*L)}).second)
      continue;
    LaunchReport Report = reportAt(L->Place, L->Host->Root);
    if (L->Kernel)
      Report.Kernel = spell(L->Kernel);
    for (unsigned Axis : Axes) {
      Report.Grid[Axis] = sym::toString(L->Grid[Axis]->Value);
      Report.Block[Axis] = sym::toString(L->Block[Axis]->Value);
    }
    Report.SharedMemory = sym::toString(L->SharedBytes->Value);
    Add(Report, [&](LaunchCheck &Check) { return Check.verdictOn(*L); });
  }

  for (const Trace &Launcher : File->launches().launchers()) {
    const FunctionInfo &In = *File->index().find(Launcher.Root);
    for (const CallExpr *Site : In.Launches) {
      if (!File->launches().at(Site).empty())
        continue;
      LaunchReport Report = reportAt(Site, In.Definition);
      if (isa<CUDAKernelCallExpr>(Site) && Site->getDirectCallee())
        Report.Kernel = spell(Site->getDirectCallee());
      Add(Report, [&](LaunchCheck &Check) {
        return Check.judgeUnreached(Site, In, Launcher);
      });
    }
  }
  for (auto &[Place, Report] : ByPlace)
    Reports.push_back(std::move(Report));
}

LaunchRecorder::LaunchRecorder(tidy::ClangTidyContext &Context)
    : Shared(Session::of(Context)) {
  Shared->recordLaunches();
}

const FileSummary &LaunchRecorder::summary() const {
  return *Shared->summary();
}

const std::vector<LaunchReport> &LaunchRecorder::launches() const {
  return Shared->reports();
}

} // namespace clang::cuda_launch
