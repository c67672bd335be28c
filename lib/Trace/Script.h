//===- Script.h - The steps that a block's threads can be run through -----===//
//
// A kernel's ordinary trace sums a loop up and drops the data. A script is a
// trace that keeps both: each loop says how one iteration leads to the next,
// and each value what it was computed from. Replay/ runs it for all the threads
// of a block.
//
//===----------------------------------------------------------------------===//

#ifndef CUDA_LAUNCH_TRACE_SCRIPT_H
#define CUDA_LAUNCH_TRACE_SCRIPT_H

#include "Trace/Trace.h"

namespace clang::cuda_launch {

/// An access with its value.
struct Transfer : Access {
  /// For a read, the symbol that it defines. Otherwise what is written, or what
  /// an atomic operation adds to the old value; null if that is not known.
  Term Moved;

  bool isVolatile() const { return Source->getType().isVolatileQualified(); }
};

/// What a collective of CUB is declared with.
struct BlockAlgorithm {
  std::array<int64_t, 3> Block;
  /// Its temporary storage. The target is null if that is not known.
  Pointer Storage;
  /// False if its warps work apart.
  bool HasBarrier;
  /// Whether it is told how many threads hold a value.
  bool TakesCount;
};

/// A point at which threads wait for each other, or exchange values.
struct Meeting {
  enum Kind {
    BlockBarrier,
    Algorithm,
    /// Anything else that may order a block's threads, as a named barrier, a
    /// pipeline or a fence may.
    Unknown,

    // These are within a warp.
    WarpBarrier,
    Shuffle,
    Ballot,
    Reduction,
    /// An operation of the tensor cores, which needs all 32 lanes.
    Matrix,
    UnknownInWarp,
  };

  Kind What;
  const Stmt *Source;
  const Path *Reached;
  const CallSite *Stack;
  /// The lanes that it names. Null for whichever are there.
  Term Mask = nullptr;
  /// What each thread brings, and the symbol for what it gets; or null.
  Term Given = nullptr;
  Term Result = nullptr;
  /// The lane that a shuffle reads.
  Term From = nullptr;
  const BlockAlgorithm *Declared = nullptr;

  bool isInWarp() const { return What >= WarpBarrier; }
};

/// The steps up to the matching LoopEnd are one iteration. A thread that has
/// left keeps the values that it last gave their symbols.
struct LoopStart {
  /// Where an iteration begins. Its last condition stands for the loop's having
  /// come this far.
  const Path *Inside;
};

/// A value that goes from one iteration to the next. These end the iteration.
struct Carried {
  Term Symbol;
  Term First;
  Term Next;
};

struct LoopEnd {
  /// Where a thread goes round again; null if none does.
  const Path *Continues;
};

/// The script does not say how a thread goes on from here.
struct Halt {
  const Path *Reached;
  /// Whether that is because the kernel traps.
  bool Aborts;
};

/// The start of a statement, where a barrier could be put.
struct Boundary {
  const Stmt *Next;
  const FunctionDecl *In;
  const Path *Reached;
};

struct ScriptStep {
  std::variant<Transfer, Meeting, LoopStart, Carried, LoopEnd, Halt, Boundary,
               Escape>
      Content;

  template <typename T> const T *as() const { return std::get_if<T>(&Content); }
};

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_TRACE_SCRIPT_H
