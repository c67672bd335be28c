//===- IndexShape.h - Strides and axes in a kernel's indices --------------===//

#ifndef CUDA_LAUNCH_QUERY_INDEXSHAPE_H
#define CUDA_LAUNCH_QUERY_INDEXSHAPE_H

#include "Query/KernelView.h"

namespace clang::cuda_launch {

inline bool isBuiltin(NumberRef N, Builtin Which) {
  return N->Kind == Number::Step::Builtin && N->Which == Which;
}

/// "blockIdx.x * blockDim.x + threadIdx.x", or the like along another axis.
sym::Polynomial positionInGrid(const KernelView &View, unsigned Axis);

/// Whether \p Index counts threads, blocks or iterations, and is no random
/// number.
bool isPosition(const sym::Polynomial &Index);

/// Whether \p T differs between blocks.
bool dependsOnBlock(const KernelView &View, Term T);

/// The kernel's own name for the coordinate, or null.
const VarDecl *variableFor(const KernelView &View, const Coordinate &Position);

/// A product such as blockIdx.y * blockDim.x in the index of \p A, to which
/// threadIdx.y is added and where the two sizes differ; or null.
NumberRef findMixedAxes(const KernelView &View, const Access &A, unsigned Axis);

/// The length of a row, if \p A walks along rows on \p Axis: the width in
/// "image[y * width + x]".
std::optional<sym::Polynomial> rowLength(const KernelView &View,
                                         const Access &A, unsigned Axis);

/// The bound that the kernel holds its position on \p Axis to: by a guard, or
/// else by the length that its index gives a row.
std::optional<sym::Polynomial> kernelExtent(const KernelView &View,
                                            unsigned Axis);

/// Whether a loop's step is computed from the built-in variable \p By.
bool hasLoopStepping(const Trace &Kernel, Builtin By);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_QUERY_INDEXSHAPE_H
