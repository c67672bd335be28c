//===- CommaOperatorCheck.cpp - (a, b) where dim3(a, b) was meant ---------===//

#include "LaunchCheck.h"
#include "SourceEditor.h"
#include "cuda-launch/Analysis/CommaList.h"
#include "cuda-launch/Analysis/Syntax.h"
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
        report(describe(*List));
    for (const BinaryOperator *Statement : file().index().commaStatements())
      if (std::optional<CommaList> List = findCommaList(Statement))
        report(describe(*List));
    LaunchCheck::checkFile();
  }

private:
  Judgement judge(const LaunchFacts &Facts) override {
    if (std::optional<CommaList> List = findCommaList(Facts.L))
      return describe(*List);
    return Judgement::safe("no size comes from a comma operator");
  }

  Finding describe(const CommaList &List) const {
    const ASTContext &AST = file().ast();
    auto Spell = [&](const Expr *E) { return spell(AST, E); };
    std::string Kept =
        Spell(List.Whole ? List.Values.back() : List.Values.front());
    Finding Found(
        List.Values.front()->getBeginLoc(),
        std::string(List.Whole ? "the comma operator keeps only its last value"
                               : "the assignment ends at the comma") +
            ", so this size is " +
            (List.IsWholeDim3 ? "dim3(" + Kept + ")" : Kept) +
            " and not dim3(" +
            llvm::join(llvm::map_range(List.Values, Spell), ", ") + ")");
    if (!List.IsWholeDim3)
      return Found;

    SourceEditor Editor(AST);
    if (!List.Whole) {
      if (Fix Edits; Editor.surround(List.Values.front(), "dim3(", "", Edits) &&
                     Editor.surround(List.Values.back(), "", ")", Edits))
        Found.Remedy = Edits;
      return Found;
    }
    // The space keeps it apart from a macro's name, or from "return".
    std::optional<CharSourceRange> Range =
        Editor.rangeOf(List.Whole->getSourceRange());
    if (!Range)
      return Found;
    const char *Start =
        AST.getSourceManager().getCharacterData(Range->getBegin());
    StringRef Lead = isAsciiIdentifierContinue(Start[-1]) ? " " : "";
    if (!isa<ParenExpr>(List.Whole))
      Editor.surround(List.Whole, Lead + "dim3(", ")", Found.Remedy);
    else
      Editor.surround(List.Whole, Lead + (*Start == '(' ? "dim3" : "dim3 "), "",
                      Found.Remedy);
    return Found;
  }
};

} // namespace

DEFINE_CHECK(CommaOperator)

} // namespace clang::cuda_launch
