//===- Loop.h - Any kind of loop, as it is written ------------------------===//

#ifndef CUDA_LAUNCH_SOURCE_LOOP_H
#define CUDA_LAUNCH_SOURCE_LOOP_H

#include "clang/AST/Expr.h"

namespace clang::cuda_launch {

/// One of "++i", "i -= 2", "i = i + stride" and the like.
struct CounterUpdate {
  const Expr *Variable;
  /// The same in every iteration. Null for one.
  const Expr *Amount;
  bool GoesDown;
};

/// The parts of any kind of loop, and what its text says it changes.
struct Loop {
  explicit Loop(const Stmt *S);

  SmallVector<const Stmt *, 4> Setup;
  const Stmt *ConditionVariable = nullptr;
  const Expr *Condition = nullptr;
  const Stmt *Element = nullptr;
  const Stmt *Body = nullptr;
  const Expr *Increment = nullptr;
  bool TestsFirst = true;

  /// The plain variables and fields that it assigns to, with repeats.
  SmallVector<const Expr *, 8> Assigned;
  /// The expressions that run once at the end of every iteration.
  SmallVector<const Expr *, 2> Updates;
  /// Whether it has a break, a return or a goto.
  bool HasOtherExits = false;

  unsigned countAssignmentsTo(const VarDecl *Variable) const;
  /// Whether \p E has the same value in every iteration, as far as text shows.
  bool isInvariant(const Expr *E) const;
  /// Nothing unless \p Update, one of Updates, is all that changes its
  /// variable.
  std::optional<CounterUpdate> asCounter(const Expr *Update) const;
  /// The assignments that end the increment, and that give a variable of the
  /// loop a value made of other variables, as "i = wide" does in
  /// "wide += step, i = wide". In the order in which they run.
  SmallVector<const BinaryOperator *, 1> followers() const;

private:
  void findEffects();
};

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_SOURCE_LOOP_H
