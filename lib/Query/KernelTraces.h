//===- KernelTraces.h - What kernels do under their launches --------------===//

#ifndef CUDA_LAUNCH_QUERY_KERNELTRACES_H
#define CUDA_LAUNCH_QUERY_KERNELTRACES_H

#include "Query/Budgets.h"
#include "Query/LaunchIndex.h"

namespace clang::cuda_launch {

/// Evaluates kernels on demand. Launches that give a kernel the same values
/// share one evaluation.
class KernelTraces {
public:
  KernelTraces(EvaluatorContext &Context, const LaunchIndex &Launches,
               Budgets &Accounts);

  /// What the kernel does with the values that \p L gives it. \p L may be a
  /// copy that tries out other values, for which the current Charge pays.
  const Trace &of(const Launch &L);

private:
  const Trace &evaluate(const Launch &L);

  EvaluatorContext &Context;
  const LaunchIndex &Launches;
  Budgets &Accounts;
  /// By the kernel and all that a launch binds.
  std::map<std::vector<const void *>, Budgets::Priced<Trace>> ByBinding;
  /// For the launches that the program makes, as opposed to trials.
  llvm::DenseMap<const Launch *, const Trace *> ByLaunch;
  Trace Unaffordable;
};

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_QUERY_KERNELTRACES_H
