//===- EvaluateStmt.cpp - Statements other than loops ---------------------===//

#include "Evaluator/Evaluator.h"
#include "Source/Syntax.h"
#include "llvm/Support/SaveAndRestore.h"

namespace clang::cuda_launch {

void Evaluator::executeBlock(const CompoundStmt *S) {
  SourceLocation After = S->getLBracLoc();
  for (const Stmt *Child : S->body()) {
    honourDisabledAssertion(Child, After);
    execute(Child);
    if (!Now.IsLive && Top->Gotos.empty())
      break;
    After = Child->getEndLoc();
  }
  if (Now.IsLive)
    leaveScope(S);
}

void Evaluator::executeIf(const IfStmt *S) {
  execute(S->getInit());
  execute(S->getConditionVariableDeclStmt());
  auto Run = [&](const Stmt *Arm) {
    if (Arm)
      honourDisabledAssertion(Arm, S->getRParenLoc());
    execute(Arm);
    return Value();
  };
  if (S->isConsteval())
    Run(S->isNegatedConsteval() ? S->getThen() : S->getElse());
  else
    branch(
        condition(S->getCond()), [&] { return Run(S->getThen()); },
        [&] { return Run(S->getElse()); });
}

Term Evaluator::matches(const CaseStmt *Case, Term Subject) {
  auto Label = [&](const Expr *E) {
    return Terms.constant(toInteger(E->EvaluateKnownConstInt(AST)));
  };
  Term First = Label(Case->getLHS());
  if (!Case->caseStmtIsGNURange())
    return Terms.equal(Subject, First);
  Term IsAbove = Terms.atMost(First, Subject);
  return Terms.both(IsAbove, Terms.atMost(Subject, Label(Case->getRHS())));
}

void Evaluator::executeSwitch(const SwitchStmt *S) {
  execute(S->getInit());
  execute(S->getConditionVariableDeclStmt());
  Term Subject =
      numberOf(evaluate(S->getCond()), S->getCond()->getType())->Value;

  // Each label, with the statement that it is attached to in the end.
  SmallVector<const Stmt *> Items;
  SmallVector<const Stmt *> Body = {S->getBody()};
  if (const auto *Block = dyn_cast<CompoundStmt>(S->getBody()))
    Body.assign(Block->body_begin(), Block->body_end());
  size_t Labels = 0;
  for (const Stmt *Item : Body) {
    for (; isa<SwitchCase>(Item); Item = cast<SwitchCase>(Item)->getSubStmt()) {
      Items.push_back(Item);
      ++Labels;
    }
    Items.push_back(Item);
  }
  for (const SwitchCase *C = S->getSwitchCaseList(); C;
       C = C->getNextSwitchCase())
    if (Labels-- == 0)
      return giveUp("a case label inside another statement is not followed");

  // As a chain of ifs, which the default ends wherever it stands.
  llvm::SmallDenseMap<const Stmt *, State> Entries;
  for (const Stmt *Item : Items) {
    if (const auto *Case = dyn_cast<CaseStmt>(Item); Case && step()) {
      State Unmatched = Now;
      Term Matches = decide(matches(Case, Subject));
      assume(Matches);
      Entries[Case] = std::exchange(Now, Unmatched);
      assume(Terms.negate(Matches));
    }
  }
  State Unmatched = Now;
  Now.IsLive = false;

  Jumps Exits;
  llvm::SaveAndRestore Breaks(Top->Breaks, &Exits);
  llvm::SaveAndRestore Branches(Top->Branches, Top->Branches + 1);
  for (const Stmt *Item : Items) {
    if (isa<DefaultStmt>(Item)) {
      Heap.join(Now, Unmatched);
      Unmatched.IsLive = false;
    } else if (!isa<CaseStmt>(Item)) {
      execute(Item);
    } else if (auto Entry = Entries.find(Item); Entry != Entries.end()) {
      Heap.join(Now, Entry->second);
    }
  }
  Heap.join(Now, Unmatched);
  land(Exits);
}

/// Handlers are not run, so what they assign is unknown afterwards.
void Evaluator::executeTry(const CXXTryStmt *S) {
  execute(S->getTryBlock());
  for (const Stmt *Handler : llvm::drop_begin(S->children()))
    walkStmts(Handler, [&](const Stmt *Part) {
      if (const Expr *Target = assignedBy(Part))
        forget(Top->Variables.lookup(baseVariable(Target)));
      return true;
    });
}

void Evaluator::executeLabel(const LabelStmt *S) {
  Jumps Arriving;
  llvm::erase_if(Top->Gotos, [&](const auto &Goto) {
    if (Goto.first == S->getDecl())
      Arriving.push_back(Goto.second);
    return Goto.first == S->getDecl();
  });
  land(Arriving);
  execute(S->getSubStmt());
}

void Evaluator::executeJump(const Stmt *S) {
  if (const auto *Return = dyn_cast<ReturnStmt>(S)) {
    Value Given =
        Return->getRetValue() ? evaluate(Return->getRetValue()) : Value();
    if (Now.IsLive)
      Top->Returns.push_back({Now, Given});
  } else if (const auto *Goto = dyn_cast<GotoStmt>(S)) {
    // One that goes backwards is never taken up again, which leaves a gap.
    Top->Gotos.push_back({Goto->getLabel(), Now});
  }
  jump(isa<BreakStmt>(S)      ? Top->Breaks
       : isa<ContinueStmt>(S) ? Top->Continues
                              : nullptr);
}

void Evaluator::execute(const Stmt *S) {
  if (const auto *Label = dyn_cast_or_null<LabelStmt>(S))
    return executeLabel(Label);
  if (!S || !step())
    return;
  if (const SourceManager &SM = AST.getSourceManager();
      Top->StopAt.isValid() && !isa<CompoundStmt>(S) &&
      !SM.isBeforeInTranslationUnit(
          SM.getExpansionRange(S->getEndLoc()).getEnd(), Top->StopAt))
    return giveUp("the code depends on __CUDA_ARCH__");

  llvm::SaveAndRestore Deeper(Nesting, Nesting + 1);
  if (const auto *E = dyn_cast<Expr>(S)) {
    llvm::SaveAndRestore Statement(Discarded, E->IgnoreImplicit());
    evaluate(E);
  } else if (const auto *Block = dyn_cast<CompoundStmt>(S)) {
    executeBlock(Block);
  } else if (const auto *Declarations = dyn_cast<DeclStmt>(S)) {
    for (const Decl *D : Declarations->decls())
      if (const auto *Variable = dyn_cast<VarDecl>(D))
        declare(Variable);
  } else if (const auto *If = dyn_cast<IfStmt>(S)) {
    executeIf(If);
  } else if (const auto *Switch = dyn_cast<SwitchStmt>(S)) {
    executeSwitch(Switch);
  } else if (isa<ForStmt, WhileStmt, DoStmt, CXXForRangeStmt>(S)) {
    executeLoop(S);
  } else if (isa<ReturnStmt, BreakStmt, ContinueStmt, GotoStmt>(S)) {
    executeJump(S);
  } else if (const auto *Attributed = dyn_cast<AttributedStmt>(S)) {
    execute(Attributed->getSubStmt());
  } else if (const auto *Try = dyn_cast<CXXTryStmt>(S)) {
    executeTry(Try);
  } else if (const auto *Asm = dyn_cast<AsmStmt>(S)) {
    executeAsm(Asm);
  } else if (!isa<NullStmt>(S)) {
    giveUp("a kind of statement is not understood");
  }

  // Code that only another target sees may follow the last statement.
  if (S == Top->Function->getBody() && Top->StopAt.isValid() && Now.IsLive)
    giveUp("the code depends on __CUDA_ARCH__");
}

} // namespace clang::cuda_launch
