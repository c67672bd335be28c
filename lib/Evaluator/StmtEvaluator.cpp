//===- StmtEvaluator.cpp - Runs statements --------------------------------===//

#include "Evaluator/StmtEvaluator.h"
#include "Source/Classes.h"
#include "Source/Syntax.h"
#include "clang/Basic/SourceManager.h"

namespace clang::cuda_launch {

void StmtEvaluator::executeBlock(const CompoundStmt *S) {
  SourceLocation After = S->getLBracLoc();
  for (const Stmt *Child : S->body()) {
    Assertions.honour(Child, After);
    Run.script(Boundary{Child, Run.frame().Function, Run.reached()});
    Run.reconverge([&] { execute(Child); });
    if (!Run.isLive() && Run.frame().Gotos.empty())
      break;
    After = Child->getEndLoc();
  }
}

void StmtEvaluator::executeIf(const IfStmt *S) {
  execute(S->getInit());
  execute(S->getConditionVariableDeclStmt());
  auto RunArm = [&](const Stmt *Arm) {
    if (Arm)
      Assertions.honour(Arm, S->getRParenLoc());
    Lives.inScope([&] { execute(Arm); });
    return Value();
  };
  if (S->isConsteval())
    RunArm(S->isNegatedConsteval() ? S->getThen() : S->getElse());
  else
    Run.branch(
        Code.condition(S->getCond()), [&] { return RunArm(S->getThen()); },
        [&] { return RunArm(S->getElse()); });
}

Term StmtEvaluator::matches(const CaseStmt *Case, Term Subject) {
  auto Label = [&](const Expr *E) {
    return Terms.constant(toInteger(E->EvaluateKnownConstInt(ast())));
  };
  Term First = Label(Case->getLHS());
  if (!Case->caseStmtIsGNURange())
    return Terms.equal(Subject, First);
  Term IsAbove = Terms.atMost(First, Subject);
  return Terms.both(IsAbove, Terms.atMost(Subject, Label(Case->getRHS())));
}

/// The labels and the statements of \p S in order. Nothing if a label is inside
/// another statement.
static std::optional<SmallVector<const Stmt *>> itemsOf(const SwitchStmt *S) {
  SmallVector<const Stmt *> Body = {S->getBody()};
  if (const auto *Block = dyn_cast<CompoundStmt>(S->getBody()))
    Body.assign(Block->body_begin(), Block->body_end());
  SmallVector<const Stmt *> Items;
  for (const Stmt *Item : Body) {
    for (; isa<SwitchCase>(Item); Item = cast<SwitchCase>(Item)->getSubStmt())
      Items.push_back(Item);
    Items.push_back(Item);
  }
  size_t Labels = 0;
  for (const SwitchCase *C = S->getSwitchCaseList(); C;
       C = C->getNextSwitchCase())
    ++Labels;
  if (Body.size() + Labels != Items.size())
    return std::nullopt;
  return Items;
}

void StmtEvaluator::executeSwitch(const SwitchStmt *S) {
  execute(S->getInit());
  execute(S->getConditionVariableDeclStmt());
  Term Subject =
      Values.numberOf(Code.evaluate(S->getCond()), S->getCond()->getType())
          ->Value;

  std::optional<SmallVector<const Stmt *>> Items = itemsOf(S);
  if (!Items)
    return Run.giveUp("a case label inside another statement is not followed");

  // As a chain of ifs, which the default ends wherever it stands.
  llvm::SmallDenseMap<const Stmt *, State> Entries;
  for (const Stmt *Item : *Items) {
    if (const auto *Case = dyn_cast<CaseStmt>(Item); Case && Run.step()) {
      State Unmatched = Run.state();
      Term Matches = Run.decide(matches(Case, Subject));
      Run.assume(Matches);
      Entries[Case] = std::exchange(Run.state(), Unmatched);
      Run.assume(Terms.negate(Matches));
    }
  }
  State Unmatched = Run.state();
  Run.endPath();

  Jumps Exits;
  llvm::SaveAndRestore Breaks(Run.frame().Breaks,
                              JumpTarget{&Exits, Run.frame().Locals.size()});
  llvm::SaveAndRestore Branches(Run.frame().Branches, Run.frame().Branches + 1);
  Lives.inScope([&] {
    for (const Stmt *Item : *Items) {
      if (isa<DefaultStmt>(Item)) {
        Run.join(Unmatched);
        Unmatched.IsLive = false;
      } else if (!isa<CaseStmt>(Item)) {
        execute(Item);
      } else if (auto Entry = Entries.find(Item); Entry != Entries.end()) {
        Run.join(Entry->second);
      }
    }
  });
  Run.join(Unmatched);
  Run.land(Exits);
}

/// Handlers are not run, so what they assign is unknown afterwards.
void StmtEvaluator::executeTry(const CXXTryStmt *S) {
  execute(S->getTryBlock());
  for (const Stmt *Handler : llvm::drop_begin(S->children()))
    walkStmts(Handler, [&](const Stmt *Part) {
      if (const Expr *Target = assignedBy(Part))
        Mem.forget(Run.frame().Variables.lookup(baseVariable(Target)));
      return true;
    });
}

void StmtEvaluator::executeLabel(const LabelStmt *S) {
  Jumps Arriving;
  llvm::erase_if(Run.frame().Gotos, [&](const PendingGoto &Goto) {
    if (Goto.Label == S->getDecl())
      Arriving.push_back(Goto.Leaving);
    return Goto.Label == S->getDecl();
  });
  Run.land(Arriving);
  execute(S->getSubStmt());
}

void StmtEvaluator::declare(const DeclStmt *S) {
  for (const Decl *D : S->decls())
    if (const auto *Variable = dyn_cast<VarDecl>(D)) {
      Vars.declare(Variable);
      if (Variable->isStaticLocal())
        Statics.declare(Variable);
    }
}

/// The local with a destructor that \p S returns; or null. Compilers build such
/// a variable in the place of the result, and neither copy nor destroy it.
const VarDecl *StmtEvaluator::localReturnedBy(const ReturnStmt *S) const {
  const auto *Copy = dyn_cast_or_null<CXXConstructExpr>(
      S->getRetValue() ? S->getRetValue()->IgnoreImplicit() : nullptr);
  if (!Copy || !Copy->getConstructor()->isCopyOrMoveConstructor())
    return nullptr;
  const auto *Name =
      dyn_cast<DeclRefExpr>(Copy->getArg(0)->IgnoreParenImpCasts());
  for (const Cleanup &Local : Run.frame().Locals)
    if (Name && Local.Variable == Name->getDecl() &&
        isSameType(Local.Type, Copy->getType()))
      return Local.Variable;
  return nullptr;
}

void StmtEvaluator::executeReturn(const ReturnStmt *S) {
  const VarDecl *Local = localReturnedBy(S);
  Value Given =
      S->getRetValue() && !Local ? Code.evaluate(S->getRetValue()) : Value();
  Lives.unwind(0, Local);
  if (Local)
    Given = Mem.load(Vars.addressOf(Local), Local->getType(), nullptr);
  if (Run.isLive())
    Run.frame().Returns.push_back({Run.state(), Given});
  Run.leave();
}

void StmtEvaluator::executeJump(const Stmt *S) {
  if (const auto *Return = dyn_cast<ReturnStmt>(S)) {
    executeReturn(Return);
  } else if (const auto *Goto = dyn_cast<GotoStmt>(S)) {
    // One that goes backwards finds no label ahead. That makes the trace
    // incomplete, and only the path's doubts go on.
    Run.frame().Gotos.push_back(
        {Goto->getLabel(), Run.state(), Run.frame().Locals.size()});
    Run.endPath();
  } else {
    JumpTarget To =
        isa<BreakStmt>(S) ? Run.frame().Breaks : Run.frame().Continues;
    Lives.unwind(To.Locals);
    Run.jump(To.Arriving);
  }
}

void StmtEvaluator::execute(const Stmt *S) {
  if (const auto *Label = dyn_cast_or_null<LabelStmt>(S))
    return executeLabel(Label);
  if (!S || !Run.step())
    return;
  if (const SourceManager &SM = ast().getSourceManager();
      Run.frame().StopAt.isValid() && !isa<CompoundStmt>(S) &&
      !SM.isBeforeInTranslationUnit(
          SM.getExpansionRange(S->getEndLoc()).getEnd(), Run.frame().StopAt))
    return Run.giveUp("the code depends on __CUDA_ARCH__");

  llvm::SaveAndRestore Deeper = Run.nest();
  if (const auto *E = dyn_cast<Expr>(S)) {
    llvm::SaveAndRestore Statement(Run.frame().Statement, E->IgnoreImplicit());
    Vars.discard(E);
  } else if (const auto *Block = dyn_cast<CompoundStmt>(S)) {
    Lives.inScope([&] { executeBlock(Block); });
  } else if (const auto *Declarations = dyn_cast<DeclStmt>(S)) {
    declare(Declarations);
  } else if (const auto *If = dyn_cast<IfStmt>(S)) {
    Lives.inScope([&] { executeIf(If); });
  } else if (const auto *Switch = dyn_cast<SwitchStmt>(S)) {
    Lives.inScope([&] { executeSwitch(Switch); });
  } else if (isa<ForStmt, WhileStmt, DoStmt, CXXForRangeStmt>(S)) {
    Lives.inScope([&] { Loops.execute(S); });
  } else if (isa<ReturnStmt, BreakStmt, ContinueStmt, GotoStmt>(S)) {
    executeJump(S);
  } else if (const auto *Attributed = dyn_cast<AttributedStmt>(S)) {
    execute(Attributed->getSubStmt());
  } else if (const auto *Try = dyn_cast<CXXTryStmt>(S)) {
    executeTry(Try);
  } else if (const auto *Asm = dyn_cast<AsmStmt>(S)) {
    Unseen.executeAsm(Asm);
  } else if (!isa<NullStmt>(S)) {
    Run.giveUp("a kind of statement is not understood");
  }

  // Code that only another target sees may follow the last statement.
  if (S == Run.frame().Function->getBody() && Run.frame().StopAt.isValid() &&
      Run.isLive())
    Run.giveUp("the code depends on __CUDA_ARCH__");
}

} // namespace clang::cuda_launch
