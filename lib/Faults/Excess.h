//===- Excess.h - An amount over what a target allows ---------------------===//

#ifndef CUDA_LAUNCH_FAULTS_EXCESS_H
#define CUDA_LAUNCH_FAULTS_EXCESS_H

#include "Arch/TargetList.h"
#include "Query/Scenario.h"

namespace clang::cuda_launch {

/// A run in which an amount is over a limit.
struct Excess : ScenarioResult {
  /// The first target that the amount is too much for.
  const Target *On = nullptr;
  Integer Amount = 0;
  Integer Limit = 0;
  /// Whether another target would take it.
  bool DependsOnTarget = false;
};

/// An excess along one axis of a grid or a block.
struct OverlongAxis : Excess {
  unsigned Axis = 0;
};

/// Whether \p Amount can be over the limit on one of \p Targets, or if there
/// are none, on every target. Embedded PTX also runs on later GPUs, so code
/// that asks for the device's version is held to the most that those allow.
Excess findExcess(FileAnalysis &File, const Launch &L, Term Amount,
                  ArrayRef<const Target *> Targets,
                  llvm::function_ref<Integer(const Target &)> LimitOn);

/// The same for a limit that all targets have.
Excess findExcess(FileAnalysis &File, const Launch &L, Term Amount,
                  Integer Limit);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_FAULTS_EXCESS_H
