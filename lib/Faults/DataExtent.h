//===- DataExtent.h - What shows how much data a kernel has ---------------===//

#ifndef CUDA_LAUNCH_FAULTS_DATAEXTENT_H
#define CUDA_LAUNCH_FAULTS_DATAEXTENT_H

#include "Query/KernelView.h"

namespace clang::cuda_launch {

/// The accesses that stand for the kernel's work: its writes, or if it only
/// reduces or the data decides what it writes, its reads.
SmallVector<const Access *> findWorkAccesses(const KernelView &View);

/// The guards of \p A that stop \p Index from growing.
SmallVector<Guard, 2> boundsOn(const KernelView &View, const Access &A,
                               Term Index);

/// Whether \p Index moves on with each round of a loop.
bool hasLoop(const sym::Polynomial &Index);

/// Whether the launcher or the kernel works out what the division leaves over.
bool handlesRemainder(const KernelView &View, Term Dividend, Term Divisor);

/// When the code evidently expects as much data as \p Bound admits. \p Moved is
/// the block's or the thread's index on \p Axis.
Term expectsAllAdmitted(const KernelView &View, Scenario &Question,
                        const Access &A, const Guard &Bound, unsigned Axis,
                        Term Moved);

/// When the item that \p Bound admits exists. Of "i <= n" under a launch for n,
/// only an allocation for n + 1 shows that it is the launch which is wrong.
Term isSurelyData(const KernelView &View, const Access &A, const Guard &Bound);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_FAULTS_DATAEXTENT_H
