//===- BadGrid.h - A grid that is rejected or cut short -------------------===//

#ifndef CUDA_LAUNCH_FAULTS_BADGRID_H
#define CUDA_LAUNCH_FAULTS_BADGRID_H

#include "Faults/EmptyAxis.h"
#include "Faults/Excess.h"
#include "Faults/FaultSearch.h"
#include "Faults/Overflow.h"
#include "Query/KernelView.h"

namespace clang::cuda_launch {

struct TruncatedAxis : Overflow {
  unsigned Axis = 0;
};

/// An axis that may be too long, while the code keeps the other of y and z to
/// the same limit.
struct UncappedTwin : OverlongAxis {
  NumberRef Cap = nullptr;
};

using BadGrid =
    std::variant<TruncatedAxis, OverlongAxis, UncappedTwin, EmptyAxis>;

/// \p Threshold is for an empty grid. One that is too large only for some input
/// is a Ceiling.
FaultSearch<BadGrid> findBadGrid(const KernelView &View,
                                 ArrayRef<const Target *> Targets,
                                 Occurrence Threshold);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_FAULTS_BADGRID_H
