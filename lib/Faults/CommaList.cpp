//===- CommaList.cpp - Sizes joined by the comma operator -----------------===//

#include "Faults/CommaList.h"
#include "Source/Syntax.h"
#include "clang/AST/ExprCXX.h"

namespace clang::cuda_launch {

static constexpr unsigned MaxCallDepth = 3;

/// Whether running \p Code can do more than compute a value.
static bool hasEffect(const Stmt *Code, unsigned Depth) {
  return containsStmt(Code, [&](const Stmt *S) {
    if (const Expr *Target = assignedBy(S)) {
      const auto *Ref = dyn_cast<DeclRefExpr>(Target->IgnoreParens());
      const VarDecl *Variable = Ref ? baseVariable(Ref) : nullptr;
      return Depth == 0 || !Variable || !Variable->hasLocalStorage() ||
             Variable->getType()->isReferenceType();
    }
    const auto *Call = dyn_cast<CallExpr>(S);
    const FunctionDecl *Callee = Call ? Call->getDirectCallee() : nullptr;
    if (!Callee)
      return Call != nullptr;
    if (Callee->isConstexpr() || Callee->isNoReturn())
      return false;
    if (!isFromLibrary(Callee))
      return Depth == MaxCallDepth || !Callee->hasBody() ||
             hasEffect(Callee->getBody(), Depth + 1);
    if (const auto *Method = dyn_cast<CXXMethodDecl>(Callee))
      return !Method->isConst();
    // Only a function of numbers, such as ceil(x), is taken to have none.
    return Call->getNumArgs() == 0 || isRuntimeFunction(Callee) ||
           llvm::any_of(Call->arguments(), [](const Expr *Argument) {
             return !Argument->getType()->isArithmeticType();
           });
  });
}

static bool isPureNumber(const Expr *E) {
  return E->getType()->isArithmeticType() && !hasEffect(E, /*Depth=*/0);
}

/// What commas join in \p E.
static SmallVector<const Expr *, 3> operandsOf(const Expr *E) {
  SmallVector<const Expr *, 3> Operands;
  for (const auto *Comma = dyn_cast<BinaryOperator>(E);
       Comma && Comma->isCommaOp(); Comma = dyn_cast<BinaryOperator>(E)) {
    Operands.push_back(Comma->getRHS());
    E = Comma->getLHS();
  }
  Operands.push_back(E);
  std::reverse(Operands.begin(), Operands.end());
  return Operands;
}

static std::optional<CommaList> asCommaList(const Expr *E, bool IsWholeDim3) {
  CommaList List{E->IgnoreImpCasts(), /*Values=*/{}, IsWholeDim3};
  // Only the innermost parentheses are the list's own.
  while (const auto *Paren = dyn_cast<ParenExpr>(List.Whole)) {
    if (!isa<ParenExpr>(Paren->getSubExpr()))
      break;
    List.Whole = Paren->getSubExpr();
  }
  List.Values = operandsOf(List.Whole->IgnoreParens());
  if (List.Values.size() < 2 || List.Values.size() > 3 ||
      !llvm::all_of(llvm::drop_end(List.Values), isPureNumber))
    return std::nullopt;
  return List;
}

/// The list among the arguments of a dim3's constructor.
static std::optional<CommaList> findCommaList(const CXXConstructExpr *Dim3) {
  if (Dim3->getNumArgs() != Axes.size())
    return std::nullopt;
  bool HasOneArgument = Dim3->getArg(1)->isDefaultArgument();
  for (const Expr *Argument : Dim3->arguments()) {
    if (auto List = asCommaList(Argument, /*IsWholeDim3=*/HasOneArgument))
      return List;
    if (const auto *Choice =
            dyn_cast<ConditionalOperator>(Argument->IgnoreParenImpCasts()))
      for (const Expr *Arm : {Choice->getTrueExpr(), Choice->getFalseExpr()})
        if (auto List = asCommaList(Arm, /*IsWholeDim3=*/false))
          return List;
  }
  return std::nullopt;
}

/// The list in "block = 16, 16;", where the assignment takes the first value.
static std::optional<CommaList> findCommaList(const BinaryOperator *Statement) {
  SmallVector<const Expr *, 3> Values = operandsOf(Statement);
  const auto *Assignment =
      dyn_cast<CXXOperatorCallExpr>(Values.front()->IgnoreImplicit());
  if (!Assignment || Assignment->getOperator() != OO_Equal ||
      !isDim3(Assignment->getType()) || Values.size() > Axes.size() ||
      !llvm::all_of(llvm::drop_begin(Values), isPureNumber))
    return std::nullopt;
  Values.front() = Assignment->getArg(1)->IgnoreUnlessSpelledInSource();
  if (!Values.front()->getType()->isArithmeticType())
    return std::nullopt;
  return CommaList{/*Whole=*/nullptr, Values, /*IsWholeDim3=*/true};
}

SmallVector<CommaList, 0> findCommaLists(const FunctionIndex &Index) {
  SmallVector<CommaList, 0> Lists;
  for (const CXXConstructExpr *Dim3 : Index.dim3Constructions())
    if (std::optional<CommaList> List = findCommaList(Dim3))
      Lists.push_back(*List);
  for (const BinaryOperator *Statement : Index.commaStatements())
    if (std::optional<CommaList> List = findCommaList(Statement))
      Lists.push_back(*List);
  return Lists;
}

bool areSizesInSight(const Launch &L) {
  return llvm::all_of(llvm::concat<const NumberRef>(L.Grid, L.Block),
                      [](NumberRef Size) {
                        return Size->origin()->Kind != Number::Step::Leaf ||
                               Size->Value->isConstant();
                      });
}

std::optional<CommaList> findCommaList(const Launch &L) {
  for (NumberRef Size : llvm::concat<const NumberRef>(L.Grid, L.Block))
    for (; Size->isTransparent(); Size = Size->Operands[0])
      if (Size->Kind == Number::Step::Comma)
        if (auto List = asCommaList(Size->Source, /*IsWholeDim3=*/false))
          return List;
  return std::nullopt;
}

} // namespace clang::cuda_launch
