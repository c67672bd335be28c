//===- Variables.h - Declarations, and what a name stands for -------------===//

#ifndef CUDA_LAUNCH_EVALUATOR_VARIABLES_H
#define CUDA_LAUNCH_EVALUATOR_VARIABLES_H

#include "Evaluator/Globals.h"
#include "Evaluator/Interpreter.h"
#include "Evaluator/Lifetimes.h"
#include "Evaluator/Memory.h"

namespace clang::cuda_launch {

/// Gives the current frame its variables, and finds the address for a name.
class Variables : EvaluatorPart {
public:
  Variables(Execution &Run, Interpreter &Code, Memory &Mem, Globals &GlobalVars,
            Lifetimes &Lives)
      : EvaluatorPart(Run), Code(Code), Mem(Mem), GlobalVars(GlobalVars),
        Lives(Lives) {}

  void declare(const VarDecl *Variable);
  /// Makes \p Variable hold \p V, which \p Source gave, or refer to it.
  void bind(const VarDecl *Variable, const Value &V, const Expr *Source);
  /// Initialises the object at \p Address in place.
  void initialize(const Value &Address, QualType T, const Expr *Init);
  /// A temporary that the prvalue \p Init initialises, and that lives so long.
  Pointer materialize(const Expr *Init, StorageDuration Duration);
  /// Evaluates \p E for what it does. An object that it makes is a temporary.
  Value discard(const Expr *E);
  Value addressOf(const ValueDecl *D);

private:
  Interpreter &Code;
  Memory &Mem;
  Globals &GlobalVars;
  Lifetimes &Lives;
};

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_EVALUATOR_VARIABLES_H
