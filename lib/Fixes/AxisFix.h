//===- AxisFix.h - Scales an index by the size of its own axis ------------===//

#ifndef CUDA_LAUNCH_FIXES_AXISFIX_H
#define CUDA_LAUNCH_FIXES_AXISFIX_H

#include "Faults/AxisMismatch.h"
#include "Fixes/Framework/FixProof.h"

namespace clang::cuda_launch {

/// Turns "blockIdx.y * blockDim.x" into "blockIdx.y * blockDim.y".
std::optional<ProposedFix> useOwnAxis(const KernelView &Faulty,
                                      const MixedAxes &Mixed, FixProof Proof);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_FIXES_AXISFIX_H
