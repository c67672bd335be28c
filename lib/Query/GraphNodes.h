//===- GraphNodes.h - Which settings of a kernel node come to run ---------===//

#ifndef CUDA_LAUNCH_QUERY_GRAPHNODES_H
#define CUDA_LAUNCH_QUERY_GRAPHNODES_H

#include "Program/Program.h"
#include "Trace/Trace.h"

namespace clang::cuda_launch {

/// Completes the launches of \p Launcher that are nodes of a graph with what
/// later calls may do to them. A node is often added with any sizes, and given
/// its real ones before each run.
void settleGraphNodes(Program &Units, const Trace &Launcher);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_QUERY_GRAPHNODES_H
