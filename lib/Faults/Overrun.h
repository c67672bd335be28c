//===- Overrun.h - Accesses outside an allocation in sight ----------------===//

#ifndef CUDA_LAUNCH_FAULTS_OVERRUN_H
#define CUDA_LAUNCH_FAULTS_OVERRUN_H

#include "Query/KernelView.h"

namespace clang::cuda_launch {

/// Whether the size of what \p A accesses can be compared with its index.
bool isAllocationInSight(const KernelView &View, const Access &A);

/// The size of what \p A accesses, or null. That of a tensor says nothing
/// unless it is in sight.
NumberRef tellingSize(const KernelView &View, const Access &A);

/// Whether \p A is to a tensor that the launcher has made or checked to be
/// large enough.
bool mayBeLargeEnough(const KernelView &View, const Access &A);

/// A run in which \p A lands outside its allocation, whose size must be known,
/// even if the kernel also tested \p AddedGuards.
ScenarioResult findOverrun(const KernelView &View, const Access &A,
                           ArrayRef<Term> AddedGuards = {});

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_FAULTS_OVERRUN_H
