//===- Overrun.h - Accesses outside an allocation in sight ----------------===//

#ifndef CUDA_LAUNCH_FAULTS_OVERRUN_H
#define CUDA_LAUNCH_FAULTS_OVERRUN_H

#include "Query/KernelView.h"

namespace clang::cuda_launch {

/// Whether the size of what \p A accesses can be compared with its index.
bool isAllocationInSight(const KernelView &View, const Access &A);

/// A run in which \p A lands outside its allocation, whose size must be known,
/// even if the kernel also tested \p AddedGuards.
ScenarioResult findOverrun(const KernelView &View, const Access &A,
                           ArrayRef<Term> AddedGuards = {});

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_FAULTS_OVERRUN_H
