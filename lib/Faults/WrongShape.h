//===- WrongShape.h - A block that the kernel is not right for ------------===//

#ifndef CUDA_LAUNCH_FAULTS_WRONGSHAPE_H
#define CUDA_LAUNCH_FAULTS_WRONGSHAPE_H

#include "Query/KernelView.h"
#include "Replay/BlockRun.h"

namespace clang::cuda_launch {

/// A collective of CUB's is declared for another block, or the tensor cores get
/// part of a warp.
struct MisdeclaredBlock {
  const Meeting *At;
};

/// The kernel takes its lane from threadIdx.x, under rows that are not whole
/// warps.
struct LaneFromRow {
  const Expr *Computed;
  const Meeting *AcrossWarp;
};

// With a block of the shape Right, none of these three happens.

/// A thread hands on what it has loaded, and that comes to nothing.
struct LostData {
  DataFlow::Contribution First;
  size_t Count;
  BlockShape Right;
};

/// A result is made from other elements than other blocks make it from.
struct AlteredResult {
  DataFlow::Output Altered;
  BlockShape Right;
};

struct MissingWriter {
  UnwrittenRead Read;
  BlockShape Right;
};

using ShapeFault = std::variant<MisdeclaredBlock, LaneFromRow, LostData,
                                AlteredResult, MissingWriter>;

/// \p Result is that of \p Run, with its flow. What a kernel is meant to
/// compute is not known, so this compares it with what other blocks make of the
/// same data.
std::optional<ShapeFault> findWrongShape(const KernelView &View,
                                         const ScriptIndex &Script,
                                         const BlockRun &Run,
                                         const ReplayResult &Result);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_FAULTS_WRONGSHAPE_H
