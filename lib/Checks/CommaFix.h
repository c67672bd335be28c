//===- CommaFix.h - Makes a dim3 of a list in parentheses -----------------===//

#ifndef CUDA_LAUNCH_LIB_CHECKS_COMMAFIX_H
#define CUDA_LAUNCH_LIB_CHECKS_COMMAFIX_H

#include "FixProof.h"
#include "cuda-launch/Analysis/CommaList.h"

namespace clang::cuda_launch {

std::optional<ProposedFix> makeDim3(const CommaList &List, FixProof Proof);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_LIB_CHECKS_COMMAFIX_H
