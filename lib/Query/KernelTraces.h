//===- KernelTraces.h - What kernels do under their launches --------------===//

#ifndef CUDA_LAUNCH_QUERY_KERNELTRACES_H
#define CUDA_LAUNCH_QUERY_KERNELTRACES_H

#include "Query/Budgets.h"
#include "Query/LaunchIndex.h"
#include "Replay/Replay.h"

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

  /// The current Charge pays for these two, and gets nothing if it cannot.
  const ScriptIndex *scriptOf(const Launch &L);
  std::optional<ReplayResult> replay(const ScriptIndex &Script,
                                     const BlockRun &Run);

private:
  struct Scripted {
    Trace Written;
    std::optional<ScriptIndex> Index;
  };

  const Trace &evaluate(const Launch &L);

  EvaluatorContext &Context;
  const LaunchIndex &Launches;
  Budgets &Accounts;
  /// By the kernel and all that a launch binds.
  std::map<std::vector<const void *>, Budgets::Priced<Trace>> ByBinding;
  /// For the launches that the program makes, as opposed to trials.
  llvm::DenseMap<const Launch *, const Trace *> ByLaunch;
  /// By the ordinary trace.
  std::map<const Trace *, Budgets::Priced<Scripted>> Scripts;
  Trace Unaffordable;
  Trace Provisional;
};

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_QUERY_KERNELTRACES_H
