//===- Cooperation.h - How the threads of a block work together -----------===//

#ifndef CUDA_LAUNCH_FAULTS_COOPERATION_H
#define CUDA_LAUNCH_FAULTS_COOPERATION_H

#include "Faults/WrongShape.h"

namespace clang::cuda_launch {

/// A fault with the block that shows it.
template <typename Fault> struct Replayed {
  Fault What;
  BlockRun Run;
  Occurrence Occurs;
};

struct CooperationReport {
  std::optional<Replayed<SharedFault>> Shared;
  std::optional<Replayed<MeetingFault>> Meetings;
  std::optional<Replayed<ShapeFault>> Shape;

  /// Whether Shared is a race that callers cannot avoid by their choice of the
  /// block: they have none, or a single warp races too.
  bool RacesUnderAnyBlock = false;
  /// Whether no thread uses shared memory or meets another.
  bool WorksApart = false;
  bool ProvesSharedMemory = false;
  bool ProvesMeetings = false;
  /// Why the threads could not be run to their end; empty if they could.
  StringRef WhyUnknown;
};

/// Replays some blocks of the launch.
CooperationReport checkCooperation(const KernelView &View);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_FAULTS_COOPERATION_H
