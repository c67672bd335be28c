//===- SampleRuns.h - Numbers with which to replay a launch ---------------===//

#ifndef CUDA_LAUNCH_QUERY_SAMPLERUNS_H
#define CUDA_LAUNCH_QUERY_SAMPLERUNS_H

#include "Query/KernelView.h"
#include "Replay/BlockRun.h"

namespace clang::cuda_launch {

/// Gives the inputs of a launch values that are usual, and that lead to it.
class SampleRuns {
public:
  SampleRuns(const KernelView &View, const ScriptIndex &Script);

  /// Which of assumed::RoundSizes the inputs are, and whether those that the
  /// launcher adapts to are odd instead.
  struct Choice {
    unsigned Round;
    bool IsOdd;
  };

  /// Whether all choices come to the same.
  bool isFixed() const { return Sizes.empty(); }
  bool hasOddChoice() const { return !Adapted.empty(); }
  /// Whether the block is whatever the caller passes.
  bool hasFreeBlock() const { return !BlockInputs.empty(); }

  /// One that stands for every block of every run. Nothing unless the block's
  /// size is a constant.
  std::optional<BlockRun> general() const;
  /// The first block and the last, if they may differ. None if no run of the
  /// program is known to have such inputs.
  SmallVector<BlockRun, 2> blocksFor(Choice Wanted) const;

private:
  void findAdaptedInputs();
  sym::Witness preferredInputs(Choice Wanted) const;
  sym::Witness withinConditions(const sym::Witness &Preferred) const;
  std::optional<BlockRun> runWith(const sym::Witness &Values) const;

  const KernelView &View;
  const Launch &L;
  sym::TermSet Sizes;
  sym::TermSet Adapted;
  sym::TermSet BlockInputs;
  /// The other symbols that need a value.
  sym::TermSet Modes;
  /// Opaque values of the host's that it has tested.
  sym::TermSet Tested;
  SmallVector<Term, 16> Conditions;
  bool ReadsBlockIndex = false;
};

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_QUERY_SAMPLERUNS_H
