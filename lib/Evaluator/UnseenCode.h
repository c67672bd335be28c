//===- UnseenCode.h - What code that is not followed may do ---------------===//

#ifndef CUDA_LAUNCH_EVALUATOR_UNSEENCODE_H
#define CUDA_LAUNCH_EVALUATOR_UNSEENCODE_H

#include "Evaluator/Interpreter.h"
#include "Evaluator/Memory.h"
#include "Evaluator/UnseenAccessors.h"

namespace clang::cuda_launch {

/// Forgets whatever a function without a body or a model, or inline PTX,
/// could change, so that nothing is ever taken to be unchanged.
class UnseenCode : EvaluatorPart {
public:
  UnseenCode(Execution &Run, Interpreter &Code, Memory &Mem,
             UnseenAccessors &Accessors)
      : EvaluatorPart(Run), Code(Code), Mem(Mem), Accessors(Accessors) {}

  Value call(const Call &C);
  void executeAsm(const AsmStmt *S);
  /// For objects of type \p T whose constructors or destructors are not run.
  void construct(QualType T, const Value &Address);
  void destroy(QualType T, const Value &Address);

private:
  struct Operands;

  void presumeAccess(const Value &Address, QualType T, Access::Mode How,
                     const Expr *Use);
  void noteProjectCode(const Expr *Source);
  void exposeToKernelCallee(const Call &C);
  void addOperand(const Value &Argument, const Expr *E, Operands &Given);
  void exposeArgument(const Call &C, unsigned Index, Exposure How);
  void exposeThis(const Call &C, Exposure How);
  const NamedDecl *supplierOf(const Call &C) const;
  bool skipsLaunch(const Call &C) const;
  bool destructionLeadsToLaunch(QualType T) const;
  void noteSkippedLaunch();
  bool mayBeAssertion(const Call &C, const Operands &Given) const;
  Value resultOf(const Call &C, ArrayRef<Term> DependsOn);

  Interpreter &Code;
  Memory &Mem;
  UnseenAccessors &Accessors;
};

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_EVALUATOR_UNSEENCODE_H
