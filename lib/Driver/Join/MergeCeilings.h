//===- MergeCeilings.h - One list of the ceilings of all files ------------===//

#ifndef CUDA_LAUNCH_DRIVER_JOIN_MERGECEILINGS_H
#define CUDA_LAUNCH_DRIVER_JOIN_MERGECEILINGS_H

#include "Checks/Framework/LaunchReport.h"
#include <vector>

namespace clang::cuda_launch {

/// Sorts \p Ceilings by their memory. A launcher in a header, which several
/// files may report, keeps its lowest.
void mergeCeilings(std::vector<CeilingReport> &Ceilings);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_DRIVER_JOIN_MERGECEILINGS_H
