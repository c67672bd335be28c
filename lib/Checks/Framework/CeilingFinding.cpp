//===- CeilingFinding.cpp - Makes a finding of a ceiling ------------------===//

#include "Checks/Framework/CeilingFinding.h"
#include "Fixes/AssertionFix.h"
#include "Fixes/AssertionIdiom.h"
#include "Source/Syntax.h"
#include "Support/Console.h"
#include "llvm/ADT/StringExtras.h"

namespace clang::cuda_launch {

/// The variable that first holds the size of \p Found, which other launches of
/// the same function may share. Invalid if there is none.
static Location originOf(const Ceiling &Found) {
  Location First;
  if (Found.What == Strain::GridAxis)
    walkSteps(Found.L->Grid[Found.Axis], [&](NumberRef N) {
      if (N->Variable && !isFromLibrary(N->Variable) &&
          withoutWraps(N->Value) == Found.Sizes.front())
        First = N->Variable;
      return true;
    });
  return First;
}

static Note adviceFor(const Ceiling &Found, FixContext &Fixes) {
  SmallVector<std::string> Names;
  for (Term Size : Found.Sizes)
    Names.push_back("'" + Size->name().str() + "'");
  std::optional<AssertionIdiom> Idiom =
      findAssertionIdiom(Fixes, Found.L->Site->getBeginLoc());
  return {Found.L->Place,
          "if no run needs that much, bound " + llvm::join(Names, ", ") +
              " with " +
              (Idiom ? "'" + Idiom->Name.str() + "'" : "an assertion")};
}

Finding completeCeiling(const KernelView &View, const Ceiling &Found,
                        Finding Words, FixContext &Fixes) {
  Budgets::Charge Trials(View.File.budgets(), "assertion", View.L);
  if (Found.Bytes > 0)
    Words.note(View.L.Place,
               "that is the least input which fails, and it takes at least " +
                   byteSize(Found.Bytes));
  if (Location Origin = originOf(Found); Origin.isValid())
    Words.Origin = {Origin, Origin};

  // Wider arithmetic lifts the ceiling, which is better than to state it.
  std::optional<ProposedFix> Fix = Found.isStep() && Words.Propose
                                       ? Words.Propose(FixProof(Fixes))
                                       : std::nullopt;
  if (!Fix)
    Fix = assertBelow(View, Found, FixProof(Fixes));
  if (!Fix || Fix->Assumptions.empty())
    Words.Notes.push_back(adviceFor(Found, Fixes));
  Words.Propose = [Fix](const FixProof &) { return Fix; };
  return Words;
}

} // namespace clang::cuda_launch
