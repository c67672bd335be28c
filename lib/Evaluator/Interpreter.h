//===- Interpreter.h - Runs any piece of code, for the parts --------------===//

#ifndef CUDA_LAUNCH_EVALUATOR_INTERPRETER_H
#define CUDA_LAUNCH_EVALUATOR_INTERPRETER_H

#include "Evaluator/EvaluatorPart.h"

namespace clang::cuda_launch {

/// Statements, expressions and calls contain one another. The part that handles
/// one kind runs the others through this, and so need not know their parts.
class Interpreter {
public:
  /// A glvalue evaluates to its address, and a prvalue to its value.
  virtual Value evaluate(const Expr *E) = 0;
  /// Whether \p E is true.
  virtual Term condition(const Expr *E) = 0;
  /// \p S may be null.
  virtual void execute(const Stmt *S) = 0;
  virtual void construct(const CXXConstructExpr *E, const Value &Address) = 0;
  /// By a model, by the function's body, or as code out of sight.
  virtual Value invoke(const Call &C) = 0;
  /// Nothing if no model applies to \p C.
  virtual std::optional<Value> applyModel(const Call &C) = 0;

protected:
  ~Interpreter() = default;
};

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_EVALUATOR_INTERPRETER_H
