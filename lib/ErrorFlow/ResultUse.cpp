//===- ResultUse.cpp - Whether anything looks at a value ------------------===//

#include "ErrorFlow/ResultUse.h"
#include "Source/Syntax.h"
#include "clang/AST/StmtCXX.h"
#include "llvm/Support/SaveAndRestore.h"

namespace clang::cuda_launch {

static constexpr unsigned MaxDepth = 64;

ResultUse::Body::Body(const FunctionDecl *F) : Parents(F->getBody()) {
  walkStmts(F->getBody(), [&](const Stmt *S) {
    if (const auto *Ref = dyn_cast<DeclRefExpr>(S))
      References[Ref->getDecl()].push_back(Ref);
    return !isa<UnaryExprOrTypeTraitExpr>(S);
  });
}

ResultUse::Body &ResultUse::bodyOf(const FunctionDecl *F) {
  std::unique_ptr<Body> &Known = Bodies[F];
  if (!Known)
    Known = std::make_unique<Body>(F);
  return *Known;
}

/// The statement that \p S is part of, directly in a block.
static const Stmt *statementOf(const Stmt *S, const ParentMap &Parents) {
  while (Parents.getParent(S) && !isa<CompoundStmt>(Parents.getParent(S)))
    S = Parents.getParent(S);
  return S;
}

/// Whether control may leave the block between \p First and \p Last.
static bool mayJumpBetween(const Stmt *Block, const Stmt *First,
                           const Stmt *Last) {
  return std::any_of(
      llvm::find(Block->children(), First), llvm::find(Block->children(), Last),
      [](const Stmt *Between) {
        return containsStmt(Between,
                            llvm::IsaPred<BreakStmt, ContinueStmt, GotoStmt>);
      });
}

/// Whether \p Ref is given a new value right after \p SetBy, whatever happens.
static bool overwrites(const DeclRefExpr *Ref, const Stmt *SetBy,
                       const ParentMap &Parents) {
  const auto *Assignment =
      dyn_cast_or_null<BinaryOperator>(Parents.getParent(Ref));
  return Assignment && Assignment->getOpcode() == BO_Assign &&
         Assignment->getLHS() == Ref &&
         Parents.getParent(Assignment) == Parents.getParent(SetBy) &&
         statementOf(SetBy, Parents) == SetBy &&
         !mayJumpBetween(Parents.getParent(SetBy), SetBy, Assignment) &&
         !containsStmt(Assignment->getRHS(), [&](const Stmt *S) {
           return isa<DeclRefExpr>(S) &&
                  cast<DeclRefExpr>(S)->getDecl() == Ref->getDecl();
         });
}

/// \p SetBy is null for a parameter.
ResultUse::Fate ResultUse::followVariable(const VarDecl *Variable,
                                          const Stmt *SetBy,
                                          const FunctionDecl *In) {
  if (Depth >= MaxDepth || !Variable->hasLocalStorage() ||
      Variable->getDeclContext() != In ||
      (Variable->getType()->isRecordType() && !isa<ParmVarDecl>(Variable)))
    return Used;
  if (auto [Entry, IsNew] = Variables.try_emplace({Variable, SetBy}, Dropped);
      !IsNew)
    return Entry->second;
  llvm::SaveAndRestore Deeper(Depth, Depth + 1);

  Body &Function = bodyOf(In);
  const auto All = Function.References.lookup(Variable);
  const auto *Next = All.begin();
  if (SetBy && !isa<DeclStmt>(SetBy)) {
    Next = llvm::find(All, assignedBy(SetBy)->IgnoreParens());
    Next += Next != All.end();
  }
  Fate Result = Dropped;
  if (!SetBy || Next == All.end() ||
      !overwrites(*Next, SetBy, Function.Parents)) {
    // Only a loop leads back to the uses before.
    bool IsInLoop = false;
    for (const Stmt *S = SetBy; S; S = Function.Parents.getParent(S))
      IsInLoop |= isa<ForStmt, WhileStmt, DoStmt, CXXForRangeStmt>(S);
    for (const DeclRefExpr *Ref :
         llvm::make_range(IsInLoop ? All.begin() : Next, All.end()))
      if (Result != Used)
        Result = std::max(Result, follow(Ref, In));
  }
  Variables[{Variable, SetBy}] = Result;
  return Result;
}

ResultUse::Fate ResultUse::followStore(const Expr *Target, const Expr *Store,
                                       const FunctionDecl *In) {
  const auto *Ref = dyn_cast<DeclRefExpr>(Target->IgnoreParens());
  const auto *Variable = Ref ? dyn_cast<VarDecl>(Ref->getDecl()) : nullptr;
  if (!Variable || Variable->getType()->isReferenceType())
    return Used;
  return std::max(followVariable(Variable, Store, In), follow(Store, In));
}

ResultUse::Fate ResultUse::followArgument(const CallExpr *Call,
                                          const Stmt *Argument,
                                          const FunctionDecl *In) {
  const FunctionDecl *Callee = Call->getDirectCallee();
  if (assignedBy(Call) && nameOf(baseVariable(assignedBy(Call))) == "ignore")
    return Dropped;
  if (isApi(Callee, Api::DescribeError) || nameOf(Callee) == "__builtin_expect")
    return follow(Call, In);
  const FunctionDecl *Definition = Callee ? Callee->getDefinition() : nullptr;
  if (!Definition || !Definition->getBody() || isFromLibrary(Definition))
    return Used;

  size_t Index = llvm::find(Call->arguments(), Argument) - Call->arg_begin();
  Index -= isa<CXXOperatorCallExpr>(Call) && isa<CXXMethodDecl>(Definition);
  if (Index >= Definition->getNumParams())
    return Used;
  Fate Inside =
      followVariable(Definition->getParamDecl(Index), nullptr, Definition);
  return Inside == Returned ? follow(Call, In) : Inside;
}

bool ResultUse::mayBeOverlooked(const Expr *E, const FunctionDecl *In) {
  const ParentMap &Parents = parentsIn(In);
  const Stmt *Parent = Parents.getParentIgnoreParenCasts(const_cast<Expr *>(E));
  const auto *Declarations = dyn_cast_or_null<DeclStmt>(Parent);
  const Expr *Target = Parent ? assignedBy(Parent) : nullptr;
  SmallVector<const Stmt *> Looks = {E};
  if (Declarations || Target)
    llvm::append_range(Looks, referencesIn(In, Declarations
                                                   ? *Declarations->decl_begin()
                                                   : baseVariable(Target)));
  for (const Stmt *Look : Looks)
    if (const auto *Test = dyn_cast_or_null<BinaryOperator>(
            Parents.getParentIgnoreParenCasts(const_cast<Stmt *>(Look)));
        Test && Test->isEqualityOp() && containsStmt(Test, namesFailure))
      return true;

  for (const Stmt *S = Parent; S && Target; S = Parents.getParent(S))
    if (isa<ForStmt, WhileStmt, CXXForRangeStmt>(S))
      return !containsStmt(S, [&](const Stmt *Part) {
        return Part != E && Part != Target && llvm::is_contained(Looks, Part);
      });
  return false;
}

static bool isAssert(const AbstractConditionalOperator *Choice) {
  const auto *Failure =
      dyn_cast<CallExpr>(Choice->getFalseExpr()->IgnoreParens());
  return Failure && nameOf(Failure->getDirectCallee()).starts_with("__assert");
}

ResultUse::Fate ResultUse::follow(const Expr *E, const FunctionDecl *In) {
  const ParentMap &Parents = parentsIn(In);
  for (const Stmt *Child = E;; Child = Parents.getParent(Child)) {
    const Stmt *Parent = Parents.getParent(Child);
    if (!Parent || isa<LambdaExpr, CXXThrowExpr, CXXConstructExpr>(Parent))
      return Used;
    if (isa<ReturnStmt>(Parent))
      return Returned;
    if (const auto *Call = dyn_cast<CallExpr>(Parent))
      return followArgument(Call, Child, In);
    if (const auto *Declarations = dyn_cast<DeclStmt>(Parent)) {
      for (const Decl *D : Declarations->decls())
        if (const auto *Variable = dyn_cast<VarDecl>(D);
            Variable && Variable->getInit() == Child)
          return followVariable(Variable, Parent, In);
      return Used;
    }
    if (const auto *Choice = dyn_cast<AbstractConditionalOperator>(Parent);
        Choice && Choice->getCond() == Child)
      return TrustsAssert || !isAssert(Choice) ? Used : Dropped;
    if (const auto *Binary = dyn_cast<BinaryOperator>(Parent)) {
      bool IsLeft = Binary->getLHS() == Child;
      if (Binary->isAssignmentOp() && !IsLeft)
        return followStore(Binary->getLHS(), Binary, In);
      if (IsLeft && (Binary->isCommaOp() || Binary->getOpcode() == BO_Assign))
        return Dropped;
      if (IsLeft && Binary->isLogicalOp() && TrustsAssert)
        return Used;
    }
    if (const auto *Cast = dyn_cast<CastExpr>(Parent);
        Cast && Cast->getCastKind() == CK_ToVoid)
      return Dropped;
    if (const auto *Block = dyn_cast<CompoundStmt>(Parent);
        Block && Block->body_back() == Child &&
        isa_and_nonnull<StmtExpr>(Parents.getParent(Block)))
      continue;
    if (!isa<Expr>(Parent))
      return conditionOf(Parent) == Child ? Used : Dropped;
  }
}

} // namespace clang::cuda_launch
