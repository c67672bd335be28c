//===- GuardCorrection.h - Corrects a test that is off --------------------===//

#ifndef CUDA_LAUNCH_FIXES_GUARDS_GUARDCORRECTION_H
#define CUDA_LAUNCH_FIXES_GUARDS_GUARDCORRECTION_H

#include "Faults/AxisGuard.h"
#include "Fixes/Framework/FixProof.h"

namespace clang::cuda_launch {

/// Corrects the test of \p G, which is off by one or has the wrong extent, and
/// so lets threads make the access \p Faulty. Returns false if no edit suits
/// every launch of the kernel.
bool correctTest(const KernelView &View, const Access &Faulty,
                 const AxisGuard &G, FixProof &Proof);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_FIXES_GUARDS_GUARDCORRECTION_H
