//===- DisabledAssertions.h - Assertions that NDEBUG removed --------------===//

#ifndef CUDA_LAUNCH_EVALUATOR_DISABLEDASSERTIONS_H
#define CUDA_LAUNCH_EVALUATOR_DISABLEDASSERTIONS_H

#include "Evaluator/Memory.h"

namespace clang::cuda_launch {

/// NDEBUG removes an assertion from the AST, but not from the author's
/// contract. A witness must then not depend on the variables that it names.
class DisabledAssertions : EvaluatorPart {
public:
  DisabledAssertions(Execution &Run, Memory &Mem)
      : EvaluatorPart(Run), Mem(Mem) {}

  /// Does nothing unless \p S is what is left of an assertion. \p After is the
  /// end of the code ahead of it.
  void honour(const Stmt *S, SourceLocation After);

private:
  void appendNumbers(const Value &Address, const ValueDecl *D,
                     SmallVectorImpl<Term> &Operands);

  Memory &Mem;
};

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_EVALUATOR_DISABLEDASSERTIONS_H
