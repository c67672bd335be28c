//===- WarpWidth.h - Inputs that stand for the width of a warp ------------===//

#ifndef CUDA_LAUNCH_QUERY_WARPWIDTH_H
#define CUDA_LAUNCH_QUERY_WARPWIDTH_H

#include "Trace/SymbolPool.h"
#include "Trace/Trace.h"

namespace clang::cuda_launch {

/// Whether \p T is an input that is named for the width of a warp.
bool isWarpWidth(Term T);

/// Whether \p Kernel takes its block to be one warp wide: it numbers its
/// threads as "threadIdx.y * 32 + threadIdx.x", or steps by 32 from
/// threadIdx.x.
bool takesRowForWarp(SymbolPool &Symbols, const Trace &Kernel);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_QUERY_WARPWIDTH_H
