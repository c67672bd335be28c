//===- Evaluate.h - Runs host and device code on symbols ------------------===//
//
// The evaluator is an interpreter over the AST whose integers are terms. It
// takes both sides of a branch and merges them, so its cost follows the size of
// the code and not the number of paths. What it does not understand becomes
// opaque. It records what happens, and leaves the meaning to the layers above.
//
//===----------------------------------------------------------------------===//

#ifndef CUDA_LAUNCH_EVALUATOR_EVALUATE_H
#define CUDA_LAUNCH_EVALUATOR_EVALUATE_H

#include "Evaluator/EvaluatorContext.h"

namespace clang::cuda_launch {

/// Evaluates \p Launcher, with its parameters as inputs, into \p Result.
/// Returns the work that this took.
uint64_t evaluateLauncher(EvaluatorContext &Context,
                          const FunctionDecl *Launcher, Trace &Result);

/// Evaluates the kernel of \p L, with the values that \p L gives it, into
/// \p Result. Returns the work that this took.
uint64_t evaluateKernel(EvaluatorContext &Context, const Launch &L,
                        Trace &Result);

/// The same, but \p Result is a script. See Trace/Script.h.
uint64_t writeScript(EvaluatorContext &Context, const Launch &L, Trace &Result);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_EVALUATOR_EVALUATE_H
