//===- Lifetimes.h - Destroys objects when their time is up ---------------===//

#ifndef CUDA_LAUNCH_EVALUATOR_LIFETIMES_H
#define CUDA_LAUNCH_EVALUATOR_LIFETIMES_H

#include "Evaluator/DynamicTypes.h"
#include "Evaluator/Interpreter.h"
#include "Evaluator/UnseenCode.h"

namespace clang::cuda_launch {

/// Runs destructors: at the end of a scope or a full expression, for `delete`,
/// and for bases and members. An object that is returned or passed on as a
/// prvalue belongs to the place that it initialises, and is destroyed there.
class Lifetimes : EvaluatorPart {
public:
  Lifetimes(Execution &Run, Interpreter &Code, Memory &Mem, UnseenCode &Unseen,
            DynamicTypes &Types)
      : EvaluatorPart(Run), Code(Code), Mem(Mem), Unseen(Unseen), Types(Types) {
  }

  /// Runs \p Body, and destroys the locals that it adds.
  void inScope(llvm::function_ref<void()> Body);
  /// Runs \p Body, and destroys the temporaries that it adds.
  void inFullExpression(llvm::function_ref<void()> Body);
  /// \p Site is the expression that made the object. \p Variable is null for a
  /// temporary that a reference keeps alive.
  void addLocal(QualType T, const Value &Address, const Expr *Site,
                const VarDecl *Variable = nullptr);
  void addTemporary(QualType T, const Value &Address, const Expr *Site);
  /// For a jump: destroys all but the first \p Kept locals, except \p Returned.
  void unwind(size_t Kept, const VarDecl *Returned = nullptr);
  /// Takes the locals after the first \p Kept out of their scope. Their
  /// destructors count as code out of sight.
  void abandonLocals(size_t Kept);

  /// \p Site is where notes point.
  void destroy(QualType T, const Value &Address, const Expr *Site);
  /// The same for an object that may be of a derived class. Returns where the
  /// whole of it starts.
  Value destroyDerived(QualType T, const Value &Address, const Expr *Site);
  /// \p Count may be null, for one that is not known.
  void destroyElements(QualType Element, const Value &Address, NumberRef Count,
                       const Expr *Site);
  /// What follows the body of \p Destructor.
  void finishDestructor(const CXXDestructorDecl *Destructor,
                        const Value &Address);
  /// \p T is an array type for `delete[]`. \p Deallocator may be null.
  void deleteObject(QualType T, const Value &Address, const Expr *Site,
                    const FunctionDecl *Deallocator = nullptr);

private:
  void run(const Cleanup &Due);
  void destroyParts(const CXXRecordDecl *Class, const Value &Address,
                    const Expr *Site);

  Interpreter &Code;
  Memory &Mem;
  UnseenCode &Unseen;
  DynamicTypes &Types;
};

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_EVALUATOR_LIFETIMES_H
