//===- Loop.cpp - Any kind of loop, as it is written ----------------------===//

#include "Source/Loop.h"
#include "Source/Syntax.h"
#include "clang/AST/ExprCXX.h"
#include "clang/AST/StmtCXX.h"

namespace clang::cuda_launch {

Loop::Loop(const Stmt *S) {
  if (const auto *For = dyn_cast<ForStmt>(S)) {
    Setup = {For->getInit()};
    ConditionVariable = For->getConditionVariableDeclStmt();
    Condition = For->getCond();
    Body = For->getBody();
    Increment = For->getInc();
  } else if (const auto *While = dyn_cast<WhileStmt>(S)) {
    ConditionVariable = While->getConditionVariableDeclStmt();
    Condition = While->getCond();
    Body = While->getBody();
  } else if (const auto *Do = dyn_cast<DoStmt>(S)) {
    Condition = Do->getCond();
    Body = Do->getBody();
    TestsFirst = false;
  } else {
    const auto *Range = cast<CXXForRangeStmt>(S);
    Setup = {Range->getInit(), Range->getRangeStmt(), Range->getBeginStmt(),
             Range->getEndStmt()};
    Condition = Range->getCond();
    Element = Range->getLoopVarStmt();
    Body = Range->getBody();
    Increment = Range->getInc();
  }
  if (TestsFirst || !isa<IntegerLiteral, CXXBoolLiteralExpr>(
                        Condition->IgnoreParenImpCasts()))
    findEffects();
}

/// Whether \p E is a variable, or a field that is reached without a pointer.
static bool isPlain(const Expr *E) {
  E = E->IgnoreParens();
  const auto *Member = dyn_cast<MemberExpr>(E);
  return Member ? !Member->isArrow() && isPlain(Member->getBase())
                : isa<DeclRefExpr>(E);
}

void Loop::findEffects() {
  for (const Stmt *Part : {Body, static_cast<const Stmt *>(Condition),
                           static_cast<const Stmt *>(Increment)})
    walkStmts(Part, [&](const Stmt *S) {
      if (const Expr *Target = assignedBy(S); Target && isPlain(Target))
        Assigned.push_back(Target);
      HasOtherExits |= isa<ReturnStmt, GotoStmt>(S);
      return !isa<LambdaExpr>(S);
    });
  bool Continues = false;
  walkStmts(Body, [&](const Stmt *S) {
    Continues |= isa<ContinueStmt>(S);
    HasOtherExits |= isa<BreakStmt>(S);
    return !isa<ForStmt, WhileStmt, DoStmt, CXXForRangeStmt, LambdaExpr>(S);
  });

  SmallVector<const Stmt *> Candidates = {Increment};
  if (const auto *Block = dyn_cast<CompoundStmt>(Body); Block && !Continues)
    llvm::append_range(Candidates, Block->body());
  while (!Candidates.empty()) {
    const auto *E = dyn_cast_or_null<Expr>(Candidates.pop_back_val());
    const auto *Comma = dyn_cast_or_null<BinaryOperator>(E);
    if (Comma && Comma->isCommaOp())
      Candidates.append({Comma->getLHS(), Comma->getRHS()});
    else if (E && assignedBy(E))
      Updates.push_back(E);
  }
}

unsigned Loop::countAssignmentsTo(const VarDecl *Variable) const {
  return llvm::count_if(
      Assigned, [&](const Expr *E) { return baseVariable(E) == Variable; });
}

bool Loop::isInvariant(const Expr *E) const {
  return !containsStmt(E, [&](const Stmt *Part) {
    const auto *Ref = dyn_cast<DeclRefExpr>(Part);
    return assignedBy(Part) || (Ref && baseVariable(Ref) &&
                                countAssignmentsTo(baseVariable(Ref)) > 0);
  });
}

std::optional<CounterUpdate> Loop::asCounter(const Expr *Update) const {
  const Expr *Target = assignedBy(Update)->IgnoreParens();
  const VarDecl *Variable = baseVariable(Target);
  if (!isa<DeclRefExpr>(Target) || countAssignmentsTo(Variable) != 1)
    return std::nullopt;
  if (const auto *Unary = dyn_cast<UnaryOperator>(Update))
    return CounterUpdate{Target, nullptr, Unary->isDecrementOp()};

  const auto *Sum = dyn_cast<BinaryOperator>(Update);
  if (Sum && Sum->getOpcode() == BO_Assign)
    Sum = dyn_cast<BinaryOperator>(Sum->getRHS()->IgnoreParenImpCasts());
  if (!Sum || !isa<DeclRefExpr>(Sum->getLHS()->IgnoreParenImpCasts()) ||
      baseVariable(Sum->getLHS()) != Variable || !isInvariant(Sum->getRHS()))
    return std::nullopt;
  bool GoesDown = llvm::is_contained({BO_Sub, BO_SubAssign}, Sum->getOpcode());
  if (!GoesDown &&
      !llvm::is_contained({BO_Add, BO_AddAssign}, Sum->getOpcode()))
    return std::nullopt;
  return CounterUpdate{Target, Sum->getRHS(), GoesDown};
}

SmallVector<const BinaryOperator *, 1> Loop::followers() const {
  SmallVector<const BinaryOperator *, 1> Found;
  const auto *Comma = dyn_cast_or_null<BinaryOperator>(Increment);
  for (; Comma && Comma->isCommaOp();
       Comma = dyn_cast<BinaryOperator>(Comma->getLHS())) {
    const auto *Last = dyn_cast<BinaryOperator>(Comma->getRHS());
    if (!Last || Last->getOpcode() != BO_Assign ||
        !isa<DeclRefExpr>(Last->getLHS()) ||
        !Last->getType()->isIntegerType() || asCounter(Last) ||
        containsStmt(Last->getRHS(), [](const Stmt *S) {
          return assignedBy(S) || isa<CallExpr, ArraySubscriptExpr>(S) ||
                 (isa<Expr>(S) && cast<Expr>(S)->getType()->isPointerType());
        }))
      break;
    Found.insert(Found.begin(), Last);
  }
  return Found;
}

} // namespace clang::cuda_launch
