//===- CallEvaluator.h - Calls, constructors and <<< >>> ------------------===//

#ifndef CUDA_LAUNCH_EVALUATOR_CALLEVALUATOR_H
#define CUDA_LAUNCH_EVALUATOR_CALLEVALUATOR_H

#include "Evaluator/DynamicTypes.h"
#include "Evaluator/Interpreter.h"
#include "Evaluator/LaunchBuilder.h"
#include "Evaluator/Lifetimes.h"
#include "Evaluator/Memory.h"
#include "Evaluator/UnseenCode.h"
#include "Evaluator/Variables.h"

namespace clang::cuda_launch {

/// Evaluates a call by the first of these that applies: a model, the function's
/// body, or what code out of sight may do.
class CallEvaluator : EvaluatorPart {
public:
  CallEvaluator(Execution &Run, Interpreter &Code, Memory &Mem, Variables &Vars,
                LaunchBuilder &Launches, UnseenCode &Unseen,
                DynamicTypes &Types, Lifetimes &Lives)
      : EvaluatorPart(Run), Code(Code), Mem(Mem), Vars(Vars),
        Launches(Launches), Unseen(Unseen), Types(Types), Lives(Lives) {}

  Value evaluateCall(const CallExpr *E);
  void construct(const CXXConstructExpr *E, const Value &Address);
  /// \p Count may be null, for one that is not known.
  void constructElements(const CXXConstructExpr *E, const Value &Address,
                         NumberRef Count);
  /// See Interpreter::invoke.
  Value invoke(const Call &C);
  /// Runs the function of the current frame, whose parameters are bound.
  Value runBody();

private:
  Value evaluateChevrons(const CUDAKernelCallExpr *E);
  Value invokeVirtual(const Call &C);
  void constructOne(const CXXConstructExpr *E, QualType T,
                    const Value &Address);
  std::optional<Value> copyTrivially(const Call &C);
  const FunctionDecl *definitionOf(const FunctionDecl *Callee);
  bool mayEnter(const FunctionDecl *Definition);
  std::optional<Value> enter(const Call &C, const FunctionDecl *Definition);
  void bindArguments(const Call &C);
  void bindCaptures(const CXXRecordDecl *Closure);
  void initializeInherited(const CXXInheritedCtorInitExpr *E,
                           const Value &Address);
  void initializePart(const CXXCtorInitializer *Initializer);
  void initializeMembers(const CXXConstructorDecl *Constructor);

  Interpreter &Code;
  Memory &Mem;
  Variables &Vars;
  LaunchBuilder &Launches;
  UnseenCode &Unseen;
  DynamicTypes &Types;
  Lifetimes &Lives;
  /// Functions that have used up their budget once, and are not tried again.
  llvm::DenseSet<const FunctionDecl *> TooCostly;
};

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_EVALUATOR_CALLEVALUATOR_H
