//===- LeastGrid.h - Stands in for a grid helper out of sight -------------===//

#ifndef CUDA_LAUNCH_QUERY_LEASTGRID_H
#define CUDA_LAUNCH_QUERY_LEASTGRID_H

#include "Trace/SymbolPool.h"
#include "Trace/Trace.h"

namespace clang::cuda_launch {

/// For a grid that a function out of sight computes from a number of items, as
/// gridFor(n) or divUp(n, 256) does: the launch with the fewest blocks that
/// cover them. Whatever the real grid is, it has those or else misses data.
std::optional<Launch> withLeastGrid(SymbolPool &Symbols, const Launch &L);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_QUERY_LEASTGRID_H
