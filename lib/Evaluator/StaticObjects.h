//===- StaticObjects.h - What runs before main, once, and at exit ---------===//

#ifndef CUDA_LAUNCH_EVALUATOR_STATICOBJECTS_H
#define CUDA_LAUNCH_EVALUATOR_STATICOBJECTS_H

#include "Evaluator/Forwarding.h"
#include "Evaluator/Globals.h"

namespace clang::cuda_launch {

/// Runs the initialisers of static variables for what they do, and what is
/// registered for the end of the program. Only an evaluation of main sees a
/// whole run; any other function may have been called before.
class StaticObjects : EvaluatorPart {
public:
  StaticObjects(Execution &Run, Memory &Mem, Globals &GlobalVars,
                Lifetimes &Lives, Variables &Vars, Forwarding &Calls)
      : EvaluatorPart(Run), Mem(Mem), GlobalVars(GlobalVars), Lives(Lives),
        Vars(Vars), Calls(Calls) {}

  void runBeforeMain();
  /// Control passes the declaration of the static local \p Variable.
  void declare(const VarDecl *Variable);
  void addExitHandler(const Operand &Handler, const Expr *Site);
  void runAfterMain();

private:
  /// The destruction of an object, or the call of a handler.
  struct ExitAction {
    /// A flag in memory, so that it holds for just the paths that set it.
    Pointer IsRegistered;
    Operand Subject;
    bool IsHandler;
    const Expr *Site;
  };

  Pointer createFlag(Fill Initial);
  Term isSet(Pointer Flag);
  void set(Pointer Flag);
  void addExitAction(const Operand &Subject, bool IsHandler, const Expr *Site);
  void initialize(const VarDecl *Variable, bool IsFirst);

  Memory &Mem;
  Globals &GlobalVars;
  Lifetimes &Lives;
  Variables &Vars;
  Forwarding &Calls;
  /// For each static local, a flag that says whether it has been initialised.
  llvm::DenseMap<const VarDecl *, Pointer> Guards;
  SmallVector<ExitAction, 0> ExitActions;
};

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_EVALUATOR_STATICOBJECTS_H
