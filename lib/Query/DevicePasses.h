//===- DevicePasses.h - A kernel as each target sees it -------------------===//

#ifndef CUDA_LAUNCH_QUERY_DEVICEPASSES_H
#define CUDA_LAUNCH_QUERY_DEVICEPASSES_H

#include "Arch/TargetList.h"
#include "Program/Program.h"
#include "Trace/Trace.h"
#include <deque>
#include <map>

namespace clang::cuda_launch {

/// Parses a file again only for a kernel that depends on __CUDA_ARCH__, and
/// once for the targets that see the same code.
class DevicePasses {
public:
  /// With no \p Targets, any that a current toolkit builds for may be meant.
  DevicePasses(Program &Units, ArrayRef<const Target *> Targets);

  /// \p L once for each pass, with the kernel of that pass. \p L itself stands
  /// for the targets that have none.
  SmallVector<const Launch *, 1> specialize(const Launch &L);

private:
  /// The targets in groups that are alike, oldest first.
  const std::vector<TargetList> &groupsIn(Unit &Host);

  Program &Units;
  TargetList Targets;
  size_t MaxPasses;
  std::map<const Unit *, std::vector<TargetList>> Groups;
  std::deque<Launch> Copies;
};

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_QUERY_DEVICEPASSES_H
