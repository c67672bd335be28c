//===- CeilingReports.cpp - The ceilings that --ceilings lists ------------===//

#include "Checks/Framework/CeilingReports.h"
#include "Source/Syntax.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/ADT/MapVector.h"

namespace clang::cuda_launch {

static CeilingReport reportOf(Program &Units, const Ceiling &Found,
                              StringRef Check, StringRef Reason) {
  const Launch &L = *Found.L;
  const SourceManager &SM = Units.home().ast().getSourceManager();
  PresumedLoc At =
      SM.getPresumedLoc(Units.fileLocOf(L.Place), /*UseLineDirectives=*/false);
  CeilingReport Report;
  if (At.isValid()) {
    Report.File = At.getFilename();
    Report.Line = At.getLine();
    Report.Column = At.getColumn();
  }
  Report.Launcher = spell(L.Host->Root);
  Report.Kernel = L.Kernel ? spell(L.Kernel) : "?";
  Report.Check = Check;
  Report.Reason = Reason;
  Report.Bytes = Found.Bytes;
  Report.Magnitude = Found.magnitude();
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
