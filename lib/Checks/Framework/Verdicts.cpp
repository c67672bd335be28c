//===- Verdicts.cpp - Lists each launch with the checks' verdicts ---------===//

#include "Checks/Framework/Verdicts.h"
#include "Source/Syntax.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Basic/SourceManager.h"

#include <set>

namespace clang::cuda_launch {

static LaunchReport reportAt(Program &Units, const Expr *Place,
                             const FunctionDecl *Caller) {
  const SourceManager &SM = Units.home().ast().getSourceManager();
  PresumedLoc Where =
      SM.getPresumedLoc(Units.fileLocOf(Place), /*UseLineDirectives=*/false);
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

std::vector<LaunchReport> listVerdicts(FileAnalysis &File,
                                       ArrayRef<SessionMember *> Checks) {
  std::multimap<std::tuple<std::string, unsigned, unsigned>, LaunchReport>
      ByPlace;
  auto Add = [&](LaunchReport Report,
                 llvm::function_ref<CheckResult(SessionMember &)> Judge) {
    for (SessionMember *Check : Checks) {
      CheckResult Result = Judge(*Check);
      Report.Verdicts.push_back(
          {Check->name().str(), Result.Kind, Result.Reason});
    }
    ByPlace.emplace(std::tuple(Report.File, Report.Line, Report.Column),
                    Report);
  };

  std::set<std::tuple<const Expr *, const Trace *, const Trace *>> Seen;
  for (const Launch *L : File.launches().all()) {
    if (!Seen.insert({L->Place, L->Host, &File.kernels().of(*L)}).second)
      continue;
    LaunchReport Report = reportAt(File.program(), L->Place, L->Host->Root);
    if (L->Kernel)
      Report.Kernel = spell(L->Kernel);
    for (unsigned Axis : Axes) {
      Report.Grid[Axis] = sym::toString(L->Grid[Axis]->Value);
      Report.Block[Axis] = sym::toString(L->Block[Axis]->Value);
    }
    Report.SharedMemory = sym::toString(L->SharedBytes->Value);
    Add(Report, [&](SessionMember &Check) { return Check.verdictOn(*L); });
  }

  for (const Trace &Launcher : File.launches().launchers()) {
    if (!File.program().isAtHome(Launcher.Root))
      continue;
    const FunctionInfo &In = *File.index().find(Launcher.Root);
    for (const CallExpr *Site : In.Launches) {
      if (!File.launches().at(Site).empty())
        continue;
      LaunchReport Report = reportAt(File.program(), Site, In.Definition);
      if (isa<CUDAKernelCallExpr>(Site) && Site->getDirectCallee())
        Report.Kernel = spell(Site->getDirectCallee());
      Add(Report, [&](SessionMember &Check) {
        return Check.judgeUnreached(Site, In, Launcher);
      });
    }
  }
  std::vector<LaunchReport> Reports;
  for (auto &[Place, Report] : ByPlace)
    Reports.push_back(std::move(Report));
  return Reports;
}

} // namespace clang::cuda_launch
