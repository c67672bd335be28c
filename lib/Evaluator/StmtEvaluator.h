//===- StmtEvaluator.h - Runs statements ----------------------------------===//

#ifndef CUDA_LAUNCH_EVALUATOR_STMTEVALUATOR_H
#define CUDA_LAUNCH_EVALUATOR_STMTEVALUATOR_H

#include "Evaluator/DisabledAssertions.h"
#include "Evaluator/Interpreter.h"
#include "Evaluator/LoopEvaluator.h"
#include "Evaluator/Memory.h"
#include "Evaluator/StaticObjects.h"
#include "Evaluator/UnseenCode.h"
#include "Evaluator/Variables.h"
#include "clang/AST/StmtCXX.h"

namespace clang::cuda_launch {

/// Runs both sides of each branch, and brings jumps to where they land.
class StmtEvaluator : EvaluatorPart {
public:
  StmtEvaluator(Execution &Run, Interpreter &Code, Memory &Mem, Variables &Vars,
                UnseenCode &Unseen, Lifetimes &Lives, StaticObjects &Statics,
                DisabledAssertions &Assertions, LoopEvaluator &Loops)
      : EvaluatorPart(Run), Code(Code), Mem(Mem), Vars(Vars), Unseen(Unseen),
        Lives(Lives), Statics(Statics), Assertions(Assertions), Loops(Loops) {}

  /// See Interpreter::execute.
  void execute(const Stmt *S);

private:
  void executeBlock(const CompoundStmt *S);
  void executeIf(const IfStmt *S);
  void executeSwitch(const SwitchStmt *S);
  Term matches(const CaseStmt *Case, Term Subject);
  void executeTry(const CXXTryStmt *S);
  void executeLabel(const LabelStmt *S);
  void declare(const DeclStmt *S);
  const VarDecl *localReturnedBy(const ReturnStmt *S) const;
  void executeReturn(const ReturnStmt *S);
  void executeJump(const Stmt *S);

  Interpreter &Code;
  Memory &Mem;
  Variables &Vars;
  UnseenCode &Unseen;
  Lifetimes &Lives;
  StaticObjects &Statics;
  DisabledAssertions &Assertions;
  LoopEvaluator &Loops;
};

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_EVALUATOR_STMTEVALUATOR_H
