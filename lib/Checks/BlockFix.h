//===- BlockFix.h - A legal block that covers the same data ---------------===//

#ifndef CUDA_LAUNCH_LIB_CHECKS_BLOCKFIX_H
#define CUDA_LAUNCH_LIB_CHECKS_BLOCKFIX_H

#include "Finding.h"
#include "cuda-launch/Analysis/KernelView.h"

namespace clang::cuda_launch {

/// A note whose fix shrinks the block to \p MaxThreads and \p MaxAxes. There is
/// one only if the launch is shown to cover the same data afterwards.
std::optional<Note> suggestSmallerBlock(const KernelView &View,
                                        Integer MaxThreads,
                                        const std::array<int64_t, 3> &MaxAxes);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_LIB_CHECKS_BLOCKFIX_H
