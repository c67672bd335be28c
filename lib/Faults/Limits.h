//===- Limits.h - Compares a launch with what targets allow ---------------===//

#ifndef CUDA_LAUNCH_FAULTS_LIMITS_H
#define CUDA_LAUNCH_FAULTS_LIMITS_H

#include "Arch/TargetList.h"
#include "Query/Scenario.h"

namespace clang::cuda_launch {

struct Excess : ScenarioResult {
  /// The first target that the amount is too much for.
  const Target *On = nullptr;
  Integer Amount = 0;
  Integer Limit = 0;
  /// Whether another target would take it.
  bool DependsOnTarget = false;
};

/// Whether \p Amount can be over the limit on one of \p Targets, or if there
/// are none, on every target. Embedded PTX also runs on later GPUs, so code
/// that asks for the device's version is held to the most that those allow.
Excess findExcess(FileAnalysis &File, const Launch &L, Term Amount,
                  ArrayRef<const Target *> Targets,
                  llvm::function_ref<Integer(const Target &)> LimitOn);

/// Whether \p Size can be zero. A negative size counts as zero.
/// Inputs of zero are Unexpected.
ScenarioResult findEmptiness(FileAnalysis &File, const Launch &L,
                             NumberRef Size);

/// A run in which the block is over the limits of every target.
ScenarioResult findRejection(FileAnalysis &File, const Launch &L);

/// A run in which the launch passes a block that its kernel's __block_size__
/// rejects.
ScenarioResult findOtherBlock(FileAnalysis &File, const Launch &L);

/// The value that was converted to give the unsigned \p Size, with its sign.
Term signedValueOf(NumberRef Size);

/// A step on the way to a size whose result does not fit its type.
struct Truncation : ScenarioResult {
  NumberRef Step = nullptr;
};
Truncation findTruncation(FileAnalysis &File, const Launch &L, NumberRef Size);

/// Whether the launch runs on \p On at all, where other targets would differ.
ScenarioResult runsOn(FileAnalysis &File, const Launch &L, const Target &On,
                      const Path *InKernel = nullptr);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_FAULTS_LIMITS_H
