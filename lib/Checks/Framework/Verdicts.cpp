//===- Verdicts.cpp - Lists each launch with the checks' verdicts ---------===//

#include "Checks/Framework/Verdicts.h"
#include "Source/Syntax.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/ADT/MapVector.h"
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

static CeilingReport reportOf(Program &Units, const Ceiling &Found,
                              StringRef Check, StringRef Reason) {
  const Launch &L = *Found.L;
  LaunchReport At = reportAt(Units, L.Place, L.Host->Root);
  CeilingReport Report{At.File,
                       At.Line,
                       At.Column,
                       At.Caller,
                       L.Kernel ? spell(L.Kernel) : At.Kernel,
                       Check.str(),
                       Reason.str(),
                       {},
                       static_cast<uint64_t>(Found.Bytes),
                       static_cast<uint64_t>(Found.magnitude())};
  for (Term Size : Found.Sizes)
    Report.Inputs.push_back(
        {Size->name().str(),
         static_cast<uint64_t>(Found.Over.Example.evaluate(Size).Min)});
  return Report;
}

std::vector<CeilingReport> listCeilings(FileAnalysis &File,
                                        const CeilingIndex &Ceilings,
                                        ArrayRef<SessionMember *> Checks) {
  llvm::MapVector<const FunctionDecl *, CeilingReport> Lowest;
  for (const Launch *L : File.launches().all()) {
    const FunctionDecl *Launcher = asWritten(L->Host->Root);
    for (const Ceiling &Found : Ceilings.of(*L)) {
      if (const auto *Known = Lowest.find(Launcher);
          Known != Lowest.end() && Known->second.Magnitude <= Found.magnitude())
        break;
      for (SessionMember *Check : Checks)
        if (std::optional<Finding> Words = Check->describeCeiling(Found))
          Lowest[Launcher] =
              reportOf(File.program(), Found, Check->name(), Words->Message);
    }
  }
  std::vector<CeilingReport> Reports;
  llvm::append_range(Reports, llvm::make_second_range(Lowest));
  return Reports;
}

} // namespace clang::cuda_launch
