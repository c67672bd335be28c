//===- Replay.h - Runs a script for all the threads of one block ----------===//
//
// Each thread has real numbers for its position and for the launch's sizes, so
// two that touch one element are a witness as they stand, and no solver is
// asked. What the kernel reads from memory stays unknown, and a thread goes
// both ways where that decides.
//
//===----------------------------------------------------------------------===//

#ifndef CUDA_LAUNCH_REPLAY_REPLAY_H
#define CUDA_LAUNCH_REPLAY_REPLAY_H

#include "Replay/BlockRun.h"
#include "Replay/ScriptIndex.h"

namespace clang::cuda_launch {

ReplayResult replay(const ScriptIndex &Script, const BlockRun &Run);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_REPLAY_REPLAY_H
