//===- MissInCase.cpp - Data that is missed for one choice of the grid ----===//

#include "Faults/MissInCase.h"

namespace clang::cuda_launch {

std::optional<MissInCase> findMissInCase(const KernelView &View) {
  for (const auto &Case : casesOf(View.File.symbols(), View.L)) {
    // Code out of sight may never make this choice for this kernel.
    if (Case->Chosen.Condition->has(sym::SymbolKind::Opaque))
      continue;
    CoverageReport Report = checkCoverage(KernelView(View.File, Case->L));
    if (const MissedItem *Missed = Report.expectedMiss())
      return MissInCase{Case, *Missed};
  }
  return std::nullopt;
}

} // namespace clang::cuda_launch
