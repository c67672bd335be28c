//===- BlockFinding.h - A finding with the block that shows it ------------===//

#ifndef CUDA_LAUNCH_CHECKS_FRAMEWORK_BLOCKFINDING_H
#define CUDA_LAUNCH_CHECKS_FRAMEWORK_BLOCKFINDING_H

#include "Checks/Framework/WitnessedFinding.h"
#include "Replay/BlockRun.h"

namespace clang::cuda_launch {

/// "256", or "16 x 16".
std::string describeShape(BlockShape Block);

/// Words for what the threads of one replayed block do.
class BlockWording {
public:
  BlockWording(const Launch &L, const BlockRun &Run) : L(L), Run(Run) {}

  /// "thread 5", or "thread (5, 1)".
  std::string thread(unsigned Number) const;
  /// "element 5 of 'tile'".
  std::string element(const Access &A, int64_t Offset) const;
  /// "'__syncwarp'", by the function that \p Held calls.
  static std::string nameOfMeeting(const Meeting &Held);

  WitnessedFinding at(Location Loc, const Twine &Message) const {
    return {L, Run.Values, Loc, Message};
  }
  /// Ends \p Found with the launch and its caller. Findings with one \p Cause
  /// become one.
  Finding conclude(WitnessedFinding &Found, Location Cause) const;

protected:
  const Launch &L;
  const BlockRun &Run;
};

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_CHECKS_FRAMEWORK_BLOCKFINDING_H
