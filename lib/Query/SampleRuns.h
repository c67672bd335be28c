//===- SampleRuns.h - Numbers with which to replay a launch ---------------===//

#ifndef CUDA_LAUNCH_QUERY_SAMPLERUNS_H
#define CUDA_LAUNCH_QUERY_SAMPLERUNS_H

#include "Query/KernelView.h"
#include "Replay/BlockRun.h"

namespace clang::cuda_launch {

/// Gives the sizes of a launch values that are usual, and that lead to it.
class SampleRuns {
public:
  SampleRuns(const KernelView &View, const ScriptIndex &Script);

  /// Which sizes are assumed::OddSize, and not round.
  enum class Odd {
    None,
    /// Those that the launcher rounds its grid up from, or fits its block to.
    Adapted,
    /// Also those that the kernel tests a thread's index against.
    Guarded,
  };
  struct Choice {
    /// A position in assumed::RoundSizes.
    unsigned Round;
    Odd Which;
  };

  /// Whether all choices come to the same.
  bool isFixed() const { return Sizes.empty(); }
  /// Whether \p Which makes more sizes odd than the one before it.
  bool offers(Odd Which) const;
  /// Whether the block is whatever the caller passes.
  bool hasFreeBlock() const { return !BlockInputs.empty(); }

  /// One that stands for every block of every run. Nothing unless the block's
  /// size is a constant.
  std::optional<BlockRun> general() const;
  /// The first block and the last, if they may differ. None if such sizes do
  /// not lead to the launch.
  SmallVector<BlockRun, 2> blocksFor(Choice Wanted) const;

private:
  void findSizes(const ScriptIndex &Script);
  void findOddSizes();
  void addLimits();
  sym::Witness preferredSizes(Choice Wanted) const;
  void outgrowCap(sym::Witness &Values) const;
  void equate(Term Condition, sym::Witness &Values) const;
  sym::Witness withinConditions(const sym::Witness &Preferred) const;
  bool complete(sym::Witness &Values, const sym::Witness &Preferred) const;
  std::optional<BlockRun> runWith(const sym::Witness &Values) const;

  const KernelView &View;
  const Launch &L;
  sym::TermContext &Terms;
  /// The inputs and the opaque values of the host's that stand for amounts.
  sym::TermSet Sizes;
  sym::TermSet Adapted;
  sym::TermSet Guarded;
  /// How many items each thread takes, of a size that the grid is rounded up
  /// from.
  llvm::SmallDenseMap<Term, Integer> Shares;
  sym::TermSet BlockInputs;
  /// The other symbols that the launch or the way to it depends on.
  sym::TermSet Modes;
  SmallVector<Term, 16> Conditions;
  bool ReadsBlockIndex = false;
};

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_QUERY_SAMPLERUNS_H
