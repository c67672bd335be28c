//===- EvaluatorPart.h - The base of the parts of the evaluator -----------===//

#ifndef CUDA_LAUNCH_EVALUATOR_EVALUATORPART_H
#define CUDA_LAUNCH_EVALUATOR_EVALUATORPART_H

#include "Evaluator/Execution.h"

namespace clang::cuda_launch {

/// What every part of one evaluation has at hand. A part is given the others
/// that it uses, which Evaluate.cpp lists from the bottom up.
class EvaluatorPart {
protected:
  explicit EvaluatorPart(Execution &Run)
      : Run(Run), Terms(Run.context().Symbols.Terms),
        Numbers(Run.context().Symbols.Numbers), Values(Run.context().Values) {}

  /// Of the code that is being run.
  ASTContext &ast() const { return Run.ast(); }

  Execution &Run;
  sym::TermContext &Terms;
  NumberFactory &Numbers;
  ValueFactory &Values;
};

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_EVALUATOR_EVALUATORPART_H
