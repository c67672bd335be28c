//===- Repeats.h - Makes one finding of those with one cause --------------===//

#ifndef CUDA_LAUNCH_CHECKS_FRAMEWORK_REPEATS_H
#define CUDA_LAUNCH_CHECKS_FRAMEWORK_REPEATS_H

#include "Checks/Framework/Finding.h"
#include "Program/Program.h"
#include "Trace/Trace.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/ADT/MapVector.h"

namespace clang::cuda_launch {

/// One way of reaching a launch, with what a check finds in it.
struct FaultyLaunch {
  const Launch *L;
  std::shared_ptr<const Finding> Found;
};

/// The launches that share a finding, by the place where it is reported.
using RepeatGroups =
    llvm::MapVector<SourceLocation, SmallVector<FaultyLaunch, 1>>;

/// Launches share a finding if theirs are at one place, or have one cause.
RepeatGroups groupRepeats(Program &Units, ArrayRef<FaultyLaunch> All);

/// The finding of \p Shown at \p Place, with a note for each other launch of
/// \p Group.
Finding mergeRepeats(Program &Units, SourceLocation Place,
                     ArrayRef<FaultyLaunch> Group, const FaultyLaunch &Shown);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_CHECKS_FRAMEWORK_REPEATS_H
