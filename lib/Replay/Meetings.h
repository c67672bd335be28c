//===- Meetings.h - Takes a block through barriers and collectives --------===//

#ifndef CUDA_LAUNCH_REPLAY_MEETINGS_H
#define CUDA_LAUNCH_REPLAY_MEETINGS_H

#include "Replay/BlockState.h"

namespace clang::cuda_launch {

/// Orders the threads that meet, hands them their results, and finds those that
/// miss each other. A thread that misses a meeting may have exited, so that is
/// a fault only once it comes to another.
class Meetings {
public:
  explicit Meetings(BlockState &Block) : Block(Block), Missed(Block.Threads) {}

  void hold(const Meeting &Held, const Column &Present);
  /// For something that may order the threads that are \p Present with any.
  void holdUnknown(const Column &Present);

private:
  /// A meeting at which another thread waits for this one.
  struct Wait {
    const Meeting *At = nullptr;
    unsigned Thread = 0;
    Presence There = Absent;
  };

  void report(const MeetingFault &Found);
  void miss(unsigned Thread, Wait Waiting);
  void arrive(const Meeting &Held, unsigned Thread, Presence There,
              std::optional<uint32_t> Mask);
  void checkSplit(const Meeting &Held, const Column &Present, Wait First);
  void holdBarrier(const Meeting &Held, const Column &Present);
  void checkReuse(const Meeting &Held, Wait First);
  void checkThreads(const Meeting &Held, const Column &Present);
  void holdAlgorithm(const Meeting &Held, const Column &Present);
  void checkMask(const Meeting &Held, const Column &Present, unsigned Thread,
                 uint32_t Mask);
  Lane shuffled(const Meeting &Held, const Column &Present, unsigned Thread,
                std::optional<uint32_t> Mask);
  Lane combined(const Meeting &Held, const Column &Present, unsigned First,
                unsigned Count, std::optional<uint32_t> Mask);
  void noteShape(const Meeting &Held, unsigned Thread, Presence There,
                 std::optional<uint32_t> Mask);
  void holdInWarp(const Meeting &Held, const Column &Present);

  BlockState &Block;
  std::vector<Wait> Missed;
  /// A barrier that their own data may keep one of two threads from.
  std::optional<std::pair<Wait, Wait>> Split;
  /// The last collective of CUB's, and when it ended.
  Wait LastAlgorithm;
  Ordering::Time AlgorithmEnd = 0;
};

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_REPLAY_MEETINGS_H
