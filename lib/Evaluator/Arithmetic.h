//===- Arithmetic.h - What the built-in operators do to values ------------===//

#ifndef CUDA_LAUNCH_EVALUATOR_ARITHMETIC_H
#define CUDA_LAUNCH_EVALUATOR_ARITHMETIC_H

#include "Evaluator/EvaluatorPart.h"

namespace clang::cuda_launch {

/// Computes by C's rules. Floating point is followed only on the host, and only
/// while it is the quotient of two integers, as in ceil(n / 256.0).
class Arithmetic : EvaluatorPart {
public:
  explicit Arithmetic(Execution &Run) : EvaluatorPart(Run) {}

  Value convert(const Value &V, QualType To, const Expr *Source = nullptr);
  /// \p T is the type that the operation is done in.
  Value compute(BinaryOperatorKind Kind, const Value &A, const Value &B,
                QualType T, const Expr *E);
  Term compare(const BinaryOperator *E, const Value &A, const Value &B);

private:
  Value onIntegers(BinaryOperatorKind Kind, NumberRef A, NumberRef B,
                   QualType T, const Expr *E);
  Value onRatios(BinaryOperatorKind Kind, Ratio A, Ratio B);
};

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_EVALUATOR_ARITHMETIC_H
