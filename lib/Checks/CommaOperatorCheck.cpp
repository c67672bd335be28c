//===- CommaOperatorCheck.cpp - (a, b) where dim3(a, b) was meant ---------===//

#include "Checks/Registry.h"
#include "Faults/CommaList.h"
#include "Fixes/CommaFix.h"
#include "Source/Syntax.h"
#include "llvm/ADT/StringExtras.h"

namespace clang::cuda_launch {

static Finding describe(const ASTContext &AST, const CommaList &List) {
  auto Spell = [&](const Expr *E) { return spell(AST, E); };
  std::string Kept =
      Spell(List.Whole ? List.Values.back() : List.Values.front());
  return Finding(
      List.Values.front(),
      std::string(List.Whole ? "the comma operator keeps only its last value"
                             : "the assignment ends at the comma") +
          ", so this size is " +
          (List.IsWholeDim3 ? "dim3(" + Kept + ")" : Kept) + " and not dim3(" +
          llvm::join(llvm::map_range(List.Values, Spell), ", ") + ")");
}

/// Only the unit that has the list, which may be a caller's, shows whether it
/// is all of a dim3.
static std::optional<ProposedFix> fixListAt(const Expr *First, FixProof Proof) {
  for (const CommaList &List :
       findCommaLists(Proof.text().of(First).Code.index()))
    if (List.Values.front() == First)
      return makeDim3(List, std::move(Proof));
  return std::nullopt;
}

namespace {

class CommaOperatorCheck : public LaunchCheck {
public:
  using LaunchCheck::LaunchCheck;

private:
  bool judgesKernel() const override { return false; }

  CheckResult judge(const LaunchFacts &Facts) override {
    if (std::optional<CommaList> List = findCommaList(Facts.L)) {
      Finding Found = describe(file().ast(), *List);
      Found.Propose = [First = List->Values.front()](FixProof Proof) {
        return fixListAt(First, std::move(Proof));
      };
      return Found;
    }
    return areSizesInSight(Facts.L)
               ? CheckResult::safe("no size comes from a comma operator")
               : CheckResult::unknown("a size is written out of sight");
  }

  // A dim3 is wrong whether or not it can be followed to a launch.
  void reportFindings(Reporter &Out) override {
    for (const CommaList &List : findCommaLists(file().index())) {
      Finding Found = describe(file().ast(), List);
      if (Out.hasReported(Found.Loc))
        continue;
      Budgets::Charge Trials(file().budgets(), name(),
                             List.Values.front()->getBeginLoc());
      Out.report(Found, makeDim3(List, FixProof(fixes())));
    }
    LaunchCheck::reportFindings(Out);
  }
};

} // namespace

DEFINE_CHECK(CommaOperator)

} // namespace clang::cuda_launch
