//===- Allocations.h - The memory that a launch is given ------------------===//

#ifndef CUDA_LAUNCH_QUERY_ALLOCATIONS_H
#define CUDA_LAUNCH_QUERY_ALLOCATIONS_H

#include "Trace/SymbolPool.h"
#include "Trace/Trace.h"

namespace clang::cuda_launch {

/// Whether \p Target takes a known amount of the device's memory.
bool hasKnownDeviceSize(const Object &Target);

/// The bytes of all such objects among the arguments of \p L.
Term allocatedBytes(SymbolPool &Symbols, const Launch &L);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_QUERY_ALLOCATIONS_H
