//===- LaunchBuilder.h - Puts a launch into the trace ---------------------===//

#ifndef CUDA_LAUNCH_EVALUATOR_LAUNCHBUILDER_H
#define CUDA_LAUNCH_EVALUATOR_LAUNCHBUILDER_H

#include "Evaluator/Memory.h"

namespace clang::cuda_launch {

/// Completes a launch with what the evaluation knows at that point.
class LaunchBuilder : EvaluatorPart {
public:
  LaunchBuilder(Execution &Run, Memory &Mem) : EvaluatorPart(Run), Mem(Mem) {}

  /// \p L has its site and its sizes. Records it once for each function that
  /// \p Kernel may be. \p Argument is not used if the arguments are packed.
  void launch(Launch L, const Value &Kernel, ArgumentSource Argument);

private:
  struct Visit {
    /// Among the trace's events.
    size_t Position;
    const Launch *Made;
  };

  void launchOne(const Launch &L, const FunctionRef *Kernel, Term If,
                 ArgumentSource Argument);
  void applyBlockSize(Launch &L);
  Value unpack(Launch &L, const ParmVarDecl *Parameter);
  void noteHandedStream(Launch &L);
  SmallVectorImpl<Visit> &visitsOf(const Launch &L);

  Memory &Mem;
  /// By the site, and the call in the root function that leads to it.
  llvm::DenseMap<std::pair<const Expr *, const Expr *>, SmallVector<Visit, 1>>
      Visits;
};

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_EVALUATOR_LAUNCHBUILDER_H
