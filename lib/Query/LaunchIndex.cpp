//===- LaunchIndex.cpp - The launches of a file, and the ways to them -----===//

#include "Query/LaunchIndex.h"
#include "Evaluator/Evaluate.h"
#include "Query/DerivedEvents.h"

namespace clang::cuda_launch {

LaunchIndex::LaunchIndex(EvaluatorContext &Context)
    : Index(Context.Units.home().index()) {
  for (const FunctionInfo &Info : Index.functions()) {
    if (!Info.LeadsToLaunch)
      continue;
    Trace &Result = Launchers.emplace_back();
    evaluateLauncher(Context, Info.Definition, Result);
    deriveEvents(Result, Context.Symbols);
    if (!Result.isComplete())
      Incomplete.insert(Info.Definition);
    for (const Launch *L : Result.all<const Launch *>()) {
      Launches.push_back(L);
      BySite[L->Site].push_back(L);
    }
  }
}

ArrayRef<const Launch *> LaunchIndex::at(const CallExpr *Site) const {
  auto Found = BySite.find(Site);
  if (Found == BySite.end())
    return {};
  return Found->second;
}

/// Whether \p Deeper makes the calls that \p L makes, from further out.
static bool extends(const Launch &Deeper, const Launch &L) {
  const CallSite *Outer = Deeper.Stack;
  for (const CallSite *Inner = L.Stack; Inner; Inner = Inner->Caller) {
    if (!Outer || Outer->Call != Inner->Call)
      return false;
    Outer = Outer->Caller;
  }
  return Outer && (!L.Kernel || Deeper.Kernel == L.Kernel);
}

SmallVector<const Launch *> LaunchIndex::throughCallers(const Launch &L) const {
  if (Index.find(L.Host->Root)->Callers.empty())
    return {};
  return llvm::to_vector(llvm::make_filter_range(
      at(L.Site), [&](const Launch *Other) { return extends(*Other, L); }));
}

bool LaunchIndex::isCoveredByCallers(const Launch &L) const {
  return Index.seesAllCallers(L.Host->Root) &&
         llvm::all_of(Index.find(L.Host->Root)->Callers,
                      [&](const FunctionInfo::Caller &C) {
                        return !isa<LambdaExpr>(C.Call) &&
                               !Incomplete.contains(C.Function->Definition);
                      });
}

} // namespace clang::cuda_launch
