//===- SharedCells.h - A block's shared memory, and who has used it -------===//

#ifndef CUDA_LAUNCH_REPLAY_SHAREDCELLS_H
#define CUDA_LAUNCH_REPLAY_SHAREDCELLS_H

#include "Replay/BlockState.h"

namespace clang::cuda_launch {

/// Holds the values in shared memory, and finds the races on them.
class SharedCells {
public:
  explicit SharedCells(BlockState &Block) : Block(Block) {}

  void transfer(const Transfer &Made, const Column &Present);
  /// Anything may have been written to \p Target, or if that is null, to any
  /// shared memory.
  void clobber(const Object *Target);
  /// Whether the race that was found may need data that the kernel is not meant
  /// for, since that would also take a thread beyond its array.
  bool isRaceDoubtful() const { return DependsOnBound && IsBoundedByData; }

private:
  /// One thread's part in a step.
  struct Visit : Touch {
    Ordering::Time When = 0;
    Presence There = Absent;
    /// Whether it may be one half of a race that is reported.
    bool Counts = false;
  };
  /// If any two threads' visits are not yet ordered, these are such a pair, and
  /// from two warps if there are such.
  using Visits = std::array<Visit, 2>;

  struct Cell {
    Visits Reads;
    Visits Writes;
    /// What was last written, and what it holds if that may not have happened.
    Lane Written;
    Lane Either;
    Presence WrittenIf = Absent;
    /// Where it is sure to have been written at all.
    Presence InitializedIf = Absent;
    /// The bytes of the last write, and how many clobbers came before it.
    int64_t Offset = 0;
    int64_t Bytes = 0;
    unsigned Clobbers = 0;
  };

  struct Area {
    std::vector<Cell> Cells;
    unsigned Clobbers = 0;
  };

  std::optional<MutableArrayRef<Cell>> cellsAt(const Transfer &Made,
                                               const Lane &Offset);
  unsigned clobbersOf(const Visit &By);
  bool conflicts(const Visit &Earlier, const Visit &Later);
  void report(const Visit &Earlier, const Visit &Later, int64_t Offset);
  void remember(Visits &Earlier, const Visit &New);
  Lane contentOf(const Cell &Held, const Visit &By);
  Lane valueAt(ArrayRef<Cell> Cells, const Visit &By, int64_t Offset);
  Lane read(MutableArrayRef<Cell> Cells, const Visit &By, int64_t Offset);
  void checkWrite(Cell &Held, Visit &By, int64_t Offset, const Lane &New);
  void write(MutableArrayRef<Cell> Cells, Visit By, int64_t Offset, Lane New,
             Sources Deciding);
  void guess(const Transfer &Made, const Visit &By, int64_t Extent);

  BlockState &Block;
  llvm::DenseMap<const Object *, Area> Areas;
  unsigned ClobbersOfAll = 0;
  bool DependsOnBound = false;
  bool IsBoundedByData = false;
  /// The threads that have written an element together with others, by the
  /// array, the offset and the barrier before.
  llvm::DenseSet<std::tuple<const Object *, int64_t, unsigned, Ordering::Time>>
      JointWriters;
};

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_REPLAY_SHAREDCELLS_H
