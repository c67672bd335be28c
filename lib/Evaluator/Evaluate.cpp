//===- Evaluate.cpp - Runs host and device code on symbols ----------------===//

#include "Evaluator/Evaluate.h"
#include "Evaluator/Evaluator.h"

namespace clang::cuda_launch {

void evaluateLauncher(EvaluatorContext &Context, const FunctionDecl *Launcher,
                      Trace &Result) {
  Evaluator(Context, Result).runLauncher(Launcher);
}
uint64_t evaluateKernel(EvaluatorContext &Context, const Launch &L,
                        Trace &Result) {
  Evaluator E(Context, Result);
  E.runKernel(L);
  return E.steps();
}

} // namespace clang::cuda_launch
