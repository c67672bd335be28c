//===- LoopScripter.h - Writes a loop into a script -----------------------===//

#ifndef CUDA_LAUNCH_EVALUATOR_LOOPSCRIPTER_H
#define CUDA_LAUNCH_EVALUATOR_LOOPSCRIPTER_H

#include "Evaluator/EvaluatorPart.h"
#include "Evaluator/Interpreter.h"
#include "Source/Loop.h"

namespace clang::cuda_launch {

/// Runs one iteration with a symbol for each value that the loop changes, and
/// records what those are at first and in the next iteration.
class LoopScripter : EvaluatorPart {
public:
  LoopScripter(Execution &Run, Interpreter &Code)
      : EvaluatorPart(Run), Code(Code) {}

  /// \p Iterate runs the test and the body, and collects the ways out.
  void write(const Loop &L, llvm::function_ref<void(Jumps &)> Iterate);

private:
  /// Bytes of a thread's own that go from one iteration to the next.
  struct Changing {
    const Object *Target;
    int64_t Offset;
    int64_t Size;
    /// Null unless they are one number, or one pointer into one object.
    QualType Type;
    Term Symbol = nullptr;
    Term First = nullptr;
  };

  void addAssigned(const Loop &L);
  bool add(Changing Bytes);
  bool addChanges(const State &Head);
  Value contentOf(const Changing &Bytes, const State &In);
  void enter(Changing &Bytes);

  Interpreter &Code;
  SmallVector<Changing> Changes;
};

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_EVALUATOR_LOOPSCRIPTER_H
