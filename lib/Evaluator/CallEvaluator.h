//===- CallEvaluator.h - Calls, constructors and <<< >>> ------------------===//

#ifndef CUDA_LAUNCH_EVALUATOR_CALLEVALUATOR_H
#define CUDA_LAUNCH_EVALUATOR_CALLEVALUATOR_H

#include "Evaluator/Arithmetic.h"
#include "Evaluator/Interpreter.h"
#include "Evaluator/LaunchBuilder.h"
#include "Evaluator/Memory.h"
#include "Evaluator/UnseenCode.h"
#include "Evaluator/Variables.h"

namespace clang::cuda_launch {

/// Evaluates a call by the first of these that applies: a model, the function's
/// body, or what code out of sight may do.
class CallEvaluator : EvaluatorPart {
public:
  CallEvaluator(Execution &Run, Interpreter &Code, Memory &Mem, Variables &Vars,
                LaunchBuilder &Launches, UnseenCode &Unseen, Arithmetic &Math)
      : EvaluatorPart(Run), Code(Code), Mem(Mem), Vars(Vars),
        Launches(Launches), Unseen(Unseen), Math(Math) {}

  Value evaluateCall(const CallExpr *E);
  void construct(const CXXConstructExpr *E, const Value &Address);
  /// Runs the function of the current frame, whose parameters are bound.
  Value runBody();

private:
  Value evaluateChevrons(const CUDAKernelCallExpr *E);
  Value invoke(const Call &C);
  std::optional<Value> copyTrivially(const Call &C);
  const FunctionDecl *definitionOf(const FunctionDecl *Callee);
  bool mayEnter(const FunctionDecl *Definition);
  std::optional<Value> enter(const Call &C, const FunctionDecl *Definition);
  void bindArguments(const Call &C);
  void bindCaptures(const CXXRecordDecl *Closure);
  void initializeMembers(const CXXConstructorDecl *Constructor);

  Interpreter &Code;
  Memory &Mem;
  Variables &Vars;
  LaunchBuilder &Launches;
  UnseenCode &Unseen;
  Arithmetic &Math;
  /// Functions that have used up their budget once, and are not tried again.
  llvm::DenseSet<const FunctionDecl *> TooCostly;
};

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_EVALUATOR_CALLEVALUATOR_H
