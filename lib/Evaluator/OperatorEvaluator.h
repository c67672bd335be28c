//===- OperatorEvaluator.h - Expressions with built-in operators ----------===//

#ifndef CUDA_LAUNCH_EVALUATOR_OPERATOREVALUATOR_H
#define CUDA_LAUNCH_EVALUATOR_OPERATOREVALUATOR_H

#include "Evaluator/Arithmetic.h"
#include "Evaluator/Interpreter.h"
#include "Evaluator/Memory.h"
#include "Evaluator/Variables.h"

namespace clang::cuda_launch {

/// Evaluates the operands of an operator in order, and applies it.
class OperatorEvaluator : EvaluatorPart {
public:
  OperatorEvaluator(Execution &Run, Interpreter &Code, Memory &Mem,
                    Arithmetic &Math, Variables &Vars)
      : EvaluatorPart(Run), Code(Code), Mem(Mem), Math(Math), Vars(Vars) {}

  Value evaluateUnary(const UnaryOperator *E);
  Value evaluateBinary(const BinaryOperator *E);
  Value evaluateSubscript(const ArraySubscriptExpr *E);

private:
  Value evaluateAssignment(const BinaryOperator *E);
  Value evaluateIncrement(const UnaryOperator *E);
  Value evaluateLogical(const BinaryOperator *E);
  Value applyComma(const BinaryOperator *E, Value Left, const Value &Right);

  Interpreter &Code;
  Memory &Mem;
  Arithmetic &Math;
  Variables &Vars;
};

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_EVALUATOR_OPERATOREVALUATOR_H
