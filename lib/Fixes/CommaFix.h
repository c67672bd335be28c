//===- CommaFix.h - Makes a dim3 of a list in parentheses -----------------===//

#ifndef CUDA_LAUNCH_FIXES_COMMAFIX_H
#define CUDA_LAUNCH_FIXES_COMMAFIX_H

#include "Faults/CommaList.h"
#include "Fixes/Framework/FixProof.h"

namespace clang::cuda_launch {

/// Turns "(16, 16)" into "dim3(16, 16)".
std::optional<ProposedFix> makeDim3(const CommaList &List, FixProof Proof);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_FIXES_COMMAFIX_H
