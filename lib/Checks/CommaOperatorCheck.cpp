//===- CommaOperatorCheck.cpp - (a, b) where dim3(a, b) was meant ---------===//

#include "Checks/Framework/LaunchCheck.h"
#include "Fixes/CommaFix.h"
#include "Source/Syntax.h"
#include "llvm/ADT/StringExtras.h"

namespace clang::cuda_launch {

namespace {

class CommaOperatorCheck : public LaunchCheck {
public:
  using LaunchCheck::LaunchCheck;

  // A dim3 is wrong whether or not it can be followed to a launch.
  void checkFile() override {
    for (const CXXConstructExpr *Dim3 : file().index().dim3Constructions())
      if (std::optional<CommaList> List = findCommaList(Dim3))
        reportList(*List);
    for (const BinaryOperator *Statement : file().index().commaStatements())
      if (std::optional<CommaList> List = findCommaList(Statement))
        reportList(*List);
    LaunchCheck::checkFile();
  }

private:
  bool judgesKernel() const override { return false; }

  CheckResult judge(const LaunchFacts &Facts) override {
    const Launch &L = Facts.L;
    if (std::optional<CommaList> List = findCommaList(L))
      return describe(*List);
    bool IsInSight = llvm::all_of(
        llvm::concat<const NumberRef>(L.Grid, L.Block), [](NumberRef Size) {
          return Size->origin()->Kind != Number::Step::Call &&
                 (Size->origin()->Kind != Number::Step::Leaf ||
                  Size->Value->isConstant());
        });
    return IsInSight ? CheckResult::safe("no size comes from a comma operator")
                     : CheckResult::unknown("a size is written out of sight");
  }

  void reportList(const CommaList &List) {
    Finding Found = describe(List);
    if (hasReported(Found.Loc))
      return;
    Budgets::Charge Trials(file().budgets(), name(), Found.Loc);
    report(Found, makeDim3(List, FixProof(fixes())));
  }

  Finding describe(const CommaList &List) const {
    const ASTContext &AST = file().ast();
    auto Spell = [&](const Expr *E) { return spell(AST, E); };
    std::string Kept =
        Spell(List.Whole ? List.Values.back() : List.Values.front());
    return Finding(
        List.Values.front()->getBeginLoc(),
        std::string(List.Whole ? "the comma operator keeps only its last value"
                               : "the assignment ends at the comma") +
            ", so this size is " +
            (List.IsWholeDim3 ? "dim3(" + Kept + ")" : Kept) +
            " and not dim3(" +
            llvm::join(llvm::map_range(List.Values, Spell), ", ") + ")");
  }
};

} // namespace

DEFINE_CHECK(CommaOperator)

} // namespace clang::cuda_launch
