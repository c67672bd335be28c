//===- GlobalTraffic.h - What a block loads from and stores to the device -===//

#ifndef CUDA_LAUNCH_REPLAY_GLOBALTRAFFIC_H
#define CUDA_LAUNCH_REPLAY_GLOBALTRAFFIC_H

#include "Replay/BlockState.h"

namespace clang::cuda_launch {

/// Global memory is where data comes from, and where a result does harm. Its
/// contents are not kept.
class GlobalTraffic {
public:
  explicit GlobalTraffic(BlockState &Block) : Block(Block) {}

  void load(const Transfer &Made, const Column &Present);
  void store(const Transfer &Made, const Column &Present);
  /// For the end of a run that traces the flow.
  DataFlow traceFlow() const;

private:
  /// One thread's use of an element.
  struct Element {
    Touch By;
    int64_t Offset;
    Sources From;
  };

  void blame(Hazard Cause, const Transfer &Output);

  BlockState &Block;
  /// The loads that are sure to be made, in the order of their sources.
  std::vector<Element> Loads;
  std::vector<std::pair<ElementKey, Element>> Stores;
};

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_REPLAY_GLOBALTRAFFIC_H
