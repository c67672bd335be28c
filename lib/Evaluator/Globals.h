//===- Globals.h - Constants, globals and __shared__ variables ------------===//

#ifndef CUDA_LAUNCH_EVALUATOR_GLOBALS_H
#define CUDA_LAUNCH_EVALUATOR_GLOBALS_H

#include "Evaluator/Interpreter.h"
#include "Evaluator/Memory.h"

namespace clang::cuda_launch {

/// Makes the object of a variable that lives in no frame, at its first mention.
class Globals : EvaluatorPart {
public:
  Globals(Execution &Run, Interpreter &Code, Memory &Mem);

  /// \p Variable is a canonical declaration.
  Value addressOf(const VarDecl *Variable);
  /// The object that holds the value of \p Variable, in every evaluation.
  const Object *constant(const VarDecl *Variable);

private:
  const VarDecl *representativeOf(const VarDecl *Variable);
  const Object *create(const VarDecl *Variable);
  Pointer mention(const Object *Global);
  Aggregate initialValue(const Object *Target);
  std::optional<Aggregate> initialContents(const Object *Target,
                                           bool IsUnchanged);

  Interpreter &Code;
  Memory &Mem;
  llvm::DenseMap<const VarDecl *, const Object *> Objects;
  llvm::DenseMap<StringRef, const VarDecl *> ByLinkerName;
  /// What every `extern __shared__` array of a kernel stands for.
  const Object *DynamicShared = nullptr;
};

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_EVALUATOR_GLOBALS_H
