//===- DynamicTypes.h - The class that an object was built as -------------===//

#ifndef CUDA_LAUNCH_EVALUATOR_DYNAMICTYPES_H
#define CUDA_LAUNCH_EVALUATOR_DYNAMICTYPES_H

#include "Evaluator/Memory.h"

namespace clang::cuda_launch {

/// Keeps the class of a polymorphic object where a compiler keeps its table of
/// virtual functions, so that it is copied, merged and forgotten with the rest.
class DynamicTypes : EvaluatorPart {
public:
  DynamicTypes(Execution &Run, Memory &Mem) : EvaluatorPart(Run), Mem(Mem) {}

  /// From here on the object at \p Address is of \p Class.
  void set(const CXXRecordDecl *Class, const Value &Address);
  /// Makes \p C, a call of a virtual function, a call of its overrider. Returns
  /// false if that is not known.
  bool dispatch(Call &C);

private:
  const CXXRecordDecl *classAt(const Value &Address);

  Memory &Mem;
};

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_EVALUATOR_DYNAMICTYPES_H
