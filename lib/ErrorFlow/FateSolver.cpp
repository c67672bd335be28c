//===- FateSolver.cpp - Follows the error through one function ------------===//

#include "ErrorFlow/FateSolver.h"
#include "Source/Syntax.h"
#include "clang/AST/StmtCXX.h"
#include "clang/Analysis/Analyses/PostOrderCFGView.h"

namespace clang::cuda_launch {

/// The successor of \p Block that is taken when a call of the runtime has
/// failed, if it tests that. The later failure has replaced the launch's error.
static std::optional<unsigned> failureEdge(const CFGBlock &Block,
                                           const ASTContext &AST) {
  const Expr *Test = Block.getLastCondition();
  if (!Test || Block.succ_size() != 2 ||
      isa<SwitchStmt>(Block.getTerminatorStmt()))
    return std::nullopt;
  Test = Test->IgnoreParenImpCasts();
  if (isCudaError(Test->getType()))
    return 0;
  const auto *Comparison = dyn_cast<BinaryOperator>(Test);
  if (!Comparison || !Comparison->isEqualityOp())
    return std::nullopt;
  for (const Expr *Side : {Comparison->getLHS(), Comparison->getRHS()}) {
    Expr::EvalResult Constant;
    if (isCudaError(Side->IgnoreParenImpCasts()->getType()) &&
        Side->EvaluateAsInt(Constant, AST) && Constant.Val.getInt().isZero())
      return Comparison->getOpcode() == BO_EQ;
  }
  return std::nullopt;
}

static bool isLoopTest(const CFGBlock &Block) {
  return isa_and_nonnull<ForStmt, WhileStmt, CXXForRangeStmt>(
      Block.getTerminatorStmt());
}

static bool testsAnyOf(const CFGBlock &Block, const VariableSet &Variables) {
  return !Variables.empty() && !isLoopTest(Block) &&
         containsStmt(Block.getLastCondition(), [&](const Stmt *S) {
           return isa<DeclRefExpr>(S) &&
                  Variables.contains(baseVariable(cast<Expr>(S)));
         });
}

static bool isStatus(const Stmt *S) {
  return isa<CallExpr, DeclRefExpr>(S) && isCudaError(cast<Expr>(S)->getType());
}

/// The Boolean variables that \p Body assigns something worked out from a
/// status.
static VariableSet findStatusFlags(const Stmt *Body) {
  VariableSet Flags;
  walkStmts(Body, [&](const Stmt *S) {
    const VarDecl *Flag = assignedBy(S) ? baseVariable(assignedBy(S)) : nullptr;
    if (Flag && Flag->getType()->isBooleanType() && containsStmt(S, isStatus))
      Flags.insert(Flag);
    return true;
  });
  return Flags;
}

/// Whether \p Test is of a call's success, in a form that does not show which
/// way is failure: "if (failed(status))", or "if (ok)".
static bool testsStatus(const Expr *Test, const VariableSet &StatusFlags) {
  return containsStmt(Test, [&](const Stmt *S) {
    const VarDecl *Flag =
        isa<DeclRefExpr>(S) ? baseVariable(cast<Expr>(S)) : nullptr;
    return isStatus(S) || (Flag && Flag->getType()->isIntegerType() &&
                           (StatusFlags.contains(Flag) ||
                            containsStmt(Flag->getInit(), isStatus)));
  });
}

namespace {

class FateSolver {
public:
  FateSolver(const FunctionInfo &F, const CFG &Graph,
             const VariableSet &Trusted, const Stmt *Region)
      : F(F), Graph(Graph), Trusted(Trusted), Region(Region),
        AtExit(Region ? ErrorFate::endsAt(&ErrorFate::Stranded, Region)
                      : ErrorFate::passesOn()),
        StatusFlags(findStatusFlags(F.Definition->getBody())),
        Tests(Graph.getNumBlockIDs()), AtStart(Graph.getNumBlockIDs()) {}

  FateMap solve(ErrorEffects &Effects);

private:
  /// What the condition at the end of a block is about.
  struct Test {
    std::optional<unsigned> FailureEdge;
    bool IsTrusted = false;
  };

  Test testOf(const CFGBlock &Block) const;
  /// Of each element of each block, by the block's number.
  std::vector<SmallVector<ErrorFate, 0>>
  effectsIn(ArrayRef<const CFGBlock *> Blocks, ErrorEffects &Effects) const;
  ErrorFate fateOnEdge(const CFGBlock &From, const CFGBlock &To) const;
  ErrorFate fateAtEnd(const CFGBlock &Block) const;

  const FunctionInfo &F;
  const CFG &Graph;
  const VariableSet &Trusted;
  const Stmt *Region;
  const ErrorFate AtExit;
  const VariableSet StatusFlags;
  /// Both by the block's number.
  std::vector<Test> Tests;
  std::vector<ErrorFate> AtStart;
};

} // namespace

std::vector<SmallVector<ErrorFate, 0>>
FateSolver::effectsIn(ArrayRef<const CFGBlock *> Blocks,
                      ErrorEffects &Effects) const {
  llvm::DenseSet<const Stmt *> InRegion;
  walkStmts(Region, [&](const Stmt *S) { return InRegion.insert(S).second; });
  auto LeavesRegion = [&](const CFGElement &Element) {
    auto Statement = Element.getAs<CFGStmt>();
    return Region && Statement && isa<Expr>(Statement->getStmt()) &&
           !InRegion.contains(Statement->getStmt());
  };
  std::vector<SmallVector<ErrorFate, 0>> ByBlock(Graph.getNumBlockIDs());
  for (const CFGBlock *Block : Blocks)
    for (const CFGElement &Element : *Block)
      ByBlock[Block->getBlockID()].push_back(
          LeavesRegion(Element) ? AtExit : Effects.of(Element, F));
  return ByBlock;
}

ErrorFate FateSolver::fateOnEdge(const CFGBlock &From,
                                 const CFGBlock &To) const {
  // A loop that checks, as over streams, is not meant to run no times.
  const CFGBlock *Body = isLoopTest(To) ? *To.succ_begin() : nullptr;
  if (!Body || From.getLoopTarget() || !AtStart[Body->getBlockID()].isSettled())
    return AtStart[To.getBlockID()];
  ErrorFate Fate = AtStart[Body->getBlockID()];
  Fate.Presumed = To.getTerminatorStmt();
  return Fate;
}

FateSolver::Test FateSolver::testOf(const CFGBlock &Block) const {
  std::optional<unsigned> Failure =
      failureEdge(Block, F.Definition->getASTContext());
  return {Failure,
          testsAnyOf(Block, Trusted) ||
              (!Failure && testsStatus(Block.getLastCondition(), StatusFlags))};
}

ErrorFate FateSolver::fateAtEnd(const CFGBlock &Block) const {
  ErrorFate Fate = &Block == &Graph.getExit() ? AtExit : ErrorFate();
  if (Block.hasNoReturnElement())
    return Fate;
  const auto [Failure, IsTrusted] = Tests[Block.getBlockID()];
  std::optional<ErrorFate> Reading;
  for (auto [Edge, Next] : llvm::enumerate(Block.succs())) {
    if (!Next || Edge == Failure)
      continue;
    ErrorFate Onward = fateOnEdge(Block, *Next);
    if (IsTrusted && Onward.isSettled() && (Onward.Read || Onward.Unseen))
      Reading = Onward;
    Fate.join(Onward);
  }
  if (!Reading || Fate.isSettled())
    return Fate;
  Reading->Presumed = Block.getTerminatorStmt();
  return *Reading;
}

FateMap FateSolver::solve(ErrorEffects &Effects) {
  PostOrderCFGView Order(&Graph);
  auto Blocks = llvm::to_vector(llvm::reverse(Order));
  std::vector<SmallVector<ErrorFate, 0>> ByBlock = effectsIn(Blocks, Effects);
  for (const CFGBlock *Block : Blocks)
    Tests[Block->getBlockID()] = testOf(*Block);

  FateMap Result;
  for (bool Changed = true; Changed;) {
    Changed = false;
    for (const CFGBlock *Block : Blocks) {
      ErrorFate Fate = fateAtEnd(*Block);
      for (auto [Element, Effect] :
           llvm::zip(llvm::reverse(*Block),
                     llvm::reverse(ByBlock[Block->getBlockID()]))) {
        if (auto Statement = Element.getAs<CFGStmt>())
          Result.After[Statement->getStmt()] = Fate;
        else if (const CXXRecordDecl *Class = classDestroyedBy(Element))
          Result.AfterDestroying[Class].join(Fate);
        Fate = Effects.coversRest(Element) ? Effect : Effect.followedBy(Fate);
      }
      Changed |= AtStart[Block->getBlockID()].join(Fate);
    }
  }
  Result.AtEntry = AtStart[Graph.getEntry().getBlockID()];
  return Result;
}

FateMap solveFates(const FunctionInfo &F, const CFG &Graph,
                   ErrorEffects &Effects, const VariableSet &Trusted,
                   const Stmt *Region) {
  return FateSolver(F, Graph, Trusted, Region).solve(Effects);
}

VariableSet findControls(const Stmt *S, const ParentMap &Parents) {
  VariableSet Variables;
  for (; S; S = Parents.getParent(S)) {
    if (const auto *Declarations = dyn_cast<DeclStmt>(S))
      for (const Decl *D : Declarations->decls())
        Variables.insert(dyn_cast<VarDecl>(D));
    if (const Expr *Target = assignedBy(S))
      Variables.insert(baseVariable(Target));
    if (!conditionOf(S) || isa<DoStmt>(S))
      continue;
    walkStmts(conditionOf(S), [&](const Stmt *Part) {
      if (const auto *Ref = dyn_cast<DeclRefExpr>(Part))
        Variables.insert(baseVariable(Ref));
      return true;
    });
    walkStmts(S, [&](const Stmt *Part) {
      if (const Expr *Target = assignedBy(Part))
        Variables.insert(baseVariable(Target));
      return true;
    });
  }
  Variables.erase(nullptr);
  return Variables;
}

} // namespace clang::cuda_launch
