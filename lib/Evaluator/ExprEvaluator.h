//===- ExprEvaluator.h - Evaluates expressions ----------------------------===//

#ifndef CUDA_LAUNCH_EVALUATOR_EXPREVALUATOR_H
#define CUDA_LAUNCH_EVALUATOR_EXPREVALUATOR_H

#include "Evaluator/Arithmetic.h"
#include "Evaluator/CallEvaluator.h"
#include "Evaluator/Interpreter.h"
#include "Evaluator/Lifetimes.h"
#include "Evaluator/Memory.h"
#include "Evaluator/OperatorEvaluator.h"
#include "Evaluator/Variables.h"

namespace clang::cuda_launch {

/// Hands operators and calls to their parts, and evaluates the other kinds of
/// expression itself. What it does not understand becomes opaque.
class ExprEvaluator : EvaluatorPart {
public:
  ExprEvaluator(Execution &Run, Interpreter &Code, Memory &Mem,
                Arithmetic &Math, Variables &Vars, Lifetimes &Lives,
                OperatorEvaluator &Operators, CallEvaluator &Calls)
      : EvaluatorPart(Run), Code(Code), Mem(Mem), Math(Math), Vars(Vars),
        Lives(Lives), Operators(Operators), Calls(Calls) {}

  /// See Interpreter::evaluate.
  Value evaluate(const Expr *E);

private:
  Value castToBase(const CastExpr *E, const Value &Address);
  Value castToDerived(const CastExpr *E, const Value &Address);
  Value evaluateCast(const CastExpr *E);
  Value evaluateMember(const MemberExpr *E);
  Value evaluateList(const InitListExpr *E);
  Value evaluateLambda(const LambdaExpr *E);
  Value evaluateNew(const CXXNewExpr *E);
  Value evaluateOther(const Expr *E);
  Value evaluateName(const DeclRefExpr *E);
  Value evaluateString(const StringLiteral *E);
  Value evaluateChoice(const ConditionalOperator *E);
  Value evaluateConstruction(const CXXConstructExpr *E);
  Value evaluateFullExpression(const Expr *E);
  Value evaluateDelete(const CXXDeleteExpr *E);
  Value evaluateCompoundLiteral(const CompoundLiteralExpr *E);
  Value evaluateStdList(const CXXStdInitializerListExpr *E);
  Value evaluateStatements(const StmtExpr *E);
  Value dispatch(const Expr *E);

  Interpreter &Code;
  Memory &Mem;
  Arithmetic &Math;
  Variables &Vars;
  Lifetimes &Lives;
  OperatorEvaluator &Operators;
  CallEvaluator &Calls;
};

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_EVALUATOR_EXPREVALUATOR_H
