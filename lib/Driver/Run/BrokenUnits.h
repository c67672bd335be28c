//===- BrokenUnits.h - Whether the files that jobs lead to compile --------===//

#ifndef CUDA_LAUNCH_DRIVER_RUN_BROKENUNITS_H
#define CUDA_LAUNCH_DRIVER_RUN_BROKENUNITS_H

#include "Driver/Run/Scheduler.h"
#include <vector>

namespace clang::cuda_launch {

/// Those of \p Units that do not compile with the current text of \p Text.
std::vector<OtherUnit> findBrokenUnits(llvm::ArrayRef<OtherUnit> Units,
                                       const SourceBuffers &Text, Cache &Store,
                                       const RunOptions &Options);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_DRIVER_RUN_BROKENUNITS_H
