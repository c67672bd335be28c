//===- InclusiveGuard.h - A wrong guard under a grid that is handed in ----===//

#ifndef CUDA_LAUNCH_FAULTS_INCLUSIVEGUARD_H
#define CUDA_LAUNCH_FAULTS_INCLUSIVEGUARD_H

#include "Faults/AxisGuard.h"
#include "Query/KernelView.h"
#include <optional>

namespace clang::cuda_launch {

/// A test "if (i > n) return;" on the way to \p A, which lets item n in, where
/// the grid is handed in and so does not tell how many items there are. Nothing
/// if the kernel or a caller gives a sign that there are n + 1.
std::optional<AxisGuard> findInclusiveGuard(const KernelView &View,
                                            const Access &A);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_FAULTS_INCLUSIVEGUARD_H
