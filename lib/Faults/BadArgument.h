//===- BadArgument.h - An argument that does not survive the launch -------===//

#ifndef CUDA_LAUNCH_FAULTS_BADARGUMENT_H
#define CUDA_LAUNCH_FAULTS_BADARGUMENT_H

#include "Faults/BadPacking.h"
#include "Faults/BrokenRestrict.h"
#include "Faults/CopiedOwner.h"
#include "Faults/DeadBuffer.h"
#include "Faults/Excess.h"
#include "Faults/FaultSearch.h"
#include "Faults/HostVirtualCall.h"

namespace clang::cuda_launch {

/// The parameters take more bytes than a target can pass.
struct OversizedParameters : Excess {};

using BadArgument = std::variant<BadPacking, CopiedOwner, OversizedParameters,
                                 DeadBuffer, HostVirtualCall, BrokenRestrict>;

FaultSearch<BadArgument> findBadArgument(const KernelView &View,
                                         ArrayRef<const Target *> Targets);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_FAULTS_BADARGUMENT_H
