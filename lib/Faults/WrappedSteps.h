//===- WrappedSteps.h - The steps that may not fit their types ------------===//

#ifndef CUDA_LAUNCH_FAULTS_WRAPPEDSTEPS_H
#define CUDA_LAUNCH_FAULTS_WRAPPEDSTEPS_H

#include "Query/KernelView.h"

namespace clang::cuda_launch {

/// A step of 32 bits or fewer on the way to an address or a size, together with
/// the sums and products that it completes.
struct WrappedStep {
  enum Kind {
    Index,
    LoopIncrement,
    /// The same for all threads: a count, a stride, an offset or a grid's axis.
    Size,
    /// On the host, in the size of an allocation that the kernel is given.
    AllocationSize,
  };

  Kind What = Index;
  NumberRef Step = nullptr;
  /// What that step would give with enough bits.
  Term Wanted = nullptr;
  /// Whether it is a thread that uses the result, and not the host.
  bool IsUsedByThread = false;
  const Path *Reached = nullptr;
  /// The access that uses it, or null.
  const Access *Use = nullptr;
  /// What the result goes into.
  NumberRef Whole = nullptr;
  /// The 64-bit variable that is given the result, or null.
  NumberRef Widened = nullptr;

  Integer limit() const { return Step->Type.range().Max; }
  bool mayWrap() const { return Wanted->range().Max > limit(); }
  /// Whether the result goes into a variable of 32 bits.
  bool isStoredNarrow() const;
  /// The function on the way to Use which has the step; null if none does.
  const FunctionDecl *calleeWithStep() const;
};

/// Those behind the kernel's addresses, its bounds and its loops, and behind
/// the sizes of its buffers.
std::vector<WrappedStep> wrappedStepsOf(const KernelView &View);

/// Those behind a size that the host passes to the runtime.
std::vector<WrappedStep> wrappedStepsOf(sym::TermContext &Terms,
                                        NumberRef Size);

/// Those behind what the host has put into the tables that the launch is given.
std::vector<WrappedStep> wrappedStepsOfTables(const KernelView &View);

/// The inputs that decide how large \p Wrapped gets.
sym::TermSet inputsBehind(const KernelView &View, const WrappedStep &Wrapped);

/// Asks for a run in which \p Wrapped is meant to be over \p Limit, and nothing
/// has overflowed before. It serves for a witness, and not for a proof.
Scenario passing(const KernelView &View, const WrappedStep &Wrapped,
                 Integer Limit);

/// Asks the same of all runs, for a proof.
Scenario everPassing(const KernelView &View, const WrappedStep &Wrapped);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_FAULTS_WRAPPEDSTEPS_H
