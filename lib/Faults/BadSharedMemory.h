//===- BadSharedMemory.h - Too much shared memory, or too little ----------===//

#ifndef CUDA_LAUNCH_FAULTS_BADSHAREDMEMORY_H
#define CUDA_LAUNCH_FAULTS_BADSHAREDMEMORY_H

#include "Faults/Excess.h"
#include "Faults/FaultSearch.h"
#include "Query/KernelView.h"

namespace clang::cuda_launch {

/// The amount and the limit include the static bytes.
struct SharedExcess : Excess {
  Integer StaticBytes = 0;
};

/// More than a block can have, with any opt-in.
struct OverHardwareLimit : SharedExcess {};

/// More than the kernel has opted in to.
struct OverOptIn : SharedExcess {
  const OptIn *InForce = nullptr;
};

/// More than a kernel gets without opting in.
struct MissingOptIn : SharedExcess {
  /// Calls that may have been meant as the opt-in; each may be null.
  const OptIn *Failed = nullptr;
  const OptIn *TooLate = nullptr;
  const OptIn *ForAnother = nullptr;
};

/// The kernel uses dynamic shared memory, and the launch gives it none.
struct NoDynamicMemory : ScenarioResult {
  const Access *Where = nullptr;
};

/// An access outside a shared array, static or dynamic.
struct SharedOverrun : ScenarioResult {
  const Access *Where = nullptr;
  /// Whether the array is too small for the launcher's own block.
  bool IsContradiction = false;
};

using BadSharedMemory = std::variant<OverHardwareLimit, OverOptIn, MissingOptIn,
                                     NoDynamicMemory, SharedOverrun>;

FaultSearch<BadSharedMemory>
findBadSharedMemory(const KernelView &View, ArrayRef<const Target *> Targets);

/// Whether the launch asks for dynamic shared memory that the kernel never
/// names.
bool wastesDynamicMemory(const KernelView &View);

/// The least that the kernel's own __shared__ arrays take. The compiler drops
/// one that is never read.
Integer staticSharedBytes(const KernelView &View);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_FAULTS_BADSHAREDMEMORY_H
