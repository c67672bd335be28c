//===- Forwarding.h - Calls that the source does not spell out ------------===//

#ifndef CUDA_LAUNCH_EVALUATOR_FORWARDING_H
#define CUDA_LAUNCH_EVALUATOR_FORWARDING_H

#include "Evaluator/Arithmetic.h"
#include "Evaluator/Lifetimes.h"
#include "Evaluator/Variables.h"

namespace clang::cuda_launch {

/// Makes the calls that a library makes for the project: of a constructor in
/// make_unique, of a deleter, or of a thread's function. The operands have been
/// evaluated, but not yet converted to the types of the parameters.
class Forwarding : EvaluatorPart {
public:
  Forwarding(Execution &Run, Interpreter &Code, Memory &Mem, Arithmetic &Math,
             UnseenCode &Unseen, DynamicTypes &Types, Lifetimes &Lives,
             Variables &Vars)
      : EvaluatorPart(Run), Code(Code), Mem(Mem), Math(Math), Unseen(Unseen),
        Types(Types), Lives(Lives), Vars(Vars) {}

  /// As `new (Address) T(Arguments...)`.
  void construct(QualType T, const Value &Address, ArrayRef<Operand> Arguments,
                 const Expr *Site);
  /// The same for each of \p Count elements. That may be null.
  void constructElements(QualType T, const Value &Address, NumberRef Count,
                         ArrayRef<Operand> Arguments, const Expr *Site);
  /// As std::invoke. The result is dropped.
  void invoke(const Operand &Callable, ArrayRef<Operand> Arguments,
              const Expr *Site);
  /// The same, on a new thread that has its own copies of the operands.
  void runThread(const Operand &Callable, ArrayRef<Operand> Arguments,
                 const Expr *Site);

private:
  Value valueOf(const Operand &Given);
  Operand unwrapReference(const Operand &Given);
  Value convertScalar(const Operand &Given, QualType To);
  Value pass(const Operand &Given, QualType Parameter, const Expr *Site);
  void call(Call C, ArrayRef<Operand> Arguments);
  void callUnseen(Call C, ArrayRef<Operand> Arguments);
  void initializeByDefault(QualType T, const Value &Address, const Expr *Site);
  void initializeParts(const CXXRecordDecl *Class, const Value &Address,
                       const Expr *Site);
  void constructClass(QualType T, const Value &Address,
                      ArrayRef<Operand> Arguments, const Expr *Site);
  bool bindObject(Call &C, const Operand &Object);

  Interpreter &Code;
  Memory &Mem;
  Arithmetic &Math;
  UnseenCode &Unseen;
  DynamicTypes &Types;
  Lifetimes &Lives;
  Variables &Vars;
};

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_EVALUATOR_FORWARDING_H
