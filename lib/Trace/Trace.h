//===- Trace.h - What happened while a function was evaluated -------------===//

#ifndef CUDA_LAUNCH_TRACE_TRACE_H
#define CUDA_LAUNCH_TRACE_TRACE_H

#include "Arch/Target.h"
#include "Trace/Facts.h"
#include "clang/AST/Expr.h"
#include "llvm/ADT/DenseSet.h"
#include <bitset>
#include <vector>

namespace clang::cuda_launch {

/// The conditions under which a point is reached, latest first. Null is true.
struct Path {
  Term Condition;
  const Path *Previous;
  unsigned Length;
};

/// Earliest first.
llvm::SmallVector<Term, 16> conditionsOf(const Path *P);

struct ScriptStep;
struct StreamStep;
struct Trace;

/// A launch, with the values that one way of reaching it gives.
struct Launch {
  const CallExpr *Site = nullptr;
  /// Null if it is not known which kernel is launched. It is in the unit that
  /// defines it, if one does.
  const FunctionDecl *Kernel = nullptr;
  /// If the kernel depends on __CUDA_ARCH__ and is that of a device pass, the
  /// targets that see it so.
  ArrayRef<const Target *> CompiledFor;
  /// Where findings belong: the site, or if that is in a wrapper that is handed
  /// its kernel, the call that hands it over.
  const Expr *Place = nullptr;
  const CallSite *Stack = nullptr;
  const Trace *Host = nullptr;
  const Path *Reached = nullptr;
  /// As they are when the launch is made.
  Facts Known;
  /// A copy that tries out other values has the same.
  size_t Id = 0;

  Dimensions Grid = {};
  Dimensions Block = {};
  NumberRef SharedBytes = nullptr;
  /// What the launch passes as its block, if the kernel's __block_size__ takes
  /// the place of that.
  std::optional<Dimensions> PassedBlock;
  /// From a launch attribute.
  std::optional<Dimensions> Cluster;
  /// Whether it may have launch attributes that could not be read.
  bool HasUnknownAttributes = false;
  /// Whether a launch attribute may do the work of an opt-in.
  bool MayOptInToSharedMemory = false;
  bool MayOptInToLargeCluster = false;

  bool IsCooperative = false;
  bool IsOnDevice = false;

  /// The default stream is a null pointer.
  Value Stream;
  /// The nearest parameter on the way here that is a stream, or null; and what
  /// it holds.
  const ParmVarDecl *StreamParameter = nullptr;
  Value HandedStream;

  /// Whether the site adds a kernel node to a graph, or updates one.
  bool IsGraphNode = false;
  /// That node; null if it is not known.
  const Object *Node = nullptr;
  /// Whether the node may be updated again before its graph runs.
  bool MayBeReplaced = false;

  /// One for each of the kernel's parameters.
  llvm::SmallVector<Value, 0> Arguments;
  /// If the arguments are passed as an array of their addresses: the expression
  /// for that array, where it is, and its entry for each parameter.
  const Expr *PackedArgument = nullptr;
  Value PackedArray;
  llvm::SmallVector<Value, 0> PackedEntries;

  /// What the host has put into device or managed memory since its last launch.
  llvm::SmallVector<std::pair<const Object *, Aggregate>, 0> Uploads;

  /// Null where a configuration struct holds them, or they are left out.
  const Expr *GridArgument = nullptr;
  const Expr *BlockArgument = nullptr;
  const Expr *SharedArgument = nullptr;

  /// The function that the site is in.
  const FunctionDecl *launcher() const;
};

/// The terms of the grid and then of the block.
llvm::SmallVector<Term, 6> geometryOf(const Launch &L);

/// The exact product of the axes.
Term volumeOf(sym::TermContext &Terms, const Dimensions &Size);

/// A call of cudaFuncSetAttribute, or of one of its relatives.
struct OptIn {
  enum Attribute {
    SharedMemory,
    NonPortableCluster,
    ClusterWidth,
    ClusterHeight,
    ClusterDepth,
  };
  static constexpr Attribute All[] = {SharedMemory, NonPortableCluster,
                                      ClusterWidth, ClusterHeight,
                                      ClusterDepth};

  Attribute What;
  /// Null if it is not known.
  const FunctionDecl *Kernel;
  NumberRef Amount;
  const Expr *Call;
  const Path *Reached;
  /// What the call returns; null if the call itself is out of sight.
  Term Status = nullptr;
};

/// A kernel's use of memory other than its own variables.
struct Access {
  enum Mode { Read, Write, Atomic };
  Mode How;
  Pointer Address;
  int64_t Bytes;
  const Path *Reached;
  const Expr *Source;
  const CallSite *Stack;

  bool writes() const { return How != Read; }
  /// The expression in the kernel's own body that it is part of.
  const Expr *inKernel() const { return outermostCall(Stack, Source); }
};

/// A kernel's use of an array of its own, in an argument or among the
/// constants, at a place that is not plainly inside. The target stands for just
/// that array.
struct LocalAccess : Access {};

/// A kernel's use of a null pointer that it was given. The target stands for
/// nothing.
struct NullAccess : Access {
  /// The part of the way there which says that the pointer is null.
  Term IsNull;
};

/// The host frees memory that the device can reach.
struct Release {
  const Object *Target;
  const Expr *Call;
  const CallSite *Stack;
  const Path *Reached;
};

/// A kernel's use of <, <=, > or >= on integers.
struct Comparison {
  const BinaryOperator *Source;
  NumberRef Left;
  NumberRef Right;
  Term Result;
  const Path *Reached;
};

/// The initialisation of an integer variable in the kernel's own body.
struct Definition {
  const VarDecl *Variable;
  NumberRef Initial;
};

/// An integer that went where the evaluation does not follow it: to memory, to
/// floating point or into a call.
struct Use {
  Term Used;
};

/// Memory that was handed to code which is not understood.
struct Escape {
  const Object *Target;
  const Path *Reached;
};

/// A barrier, or another operation that needs every thread of a group.
struct Collective {
  /// In the kernel's own body.
  const Stmt *Source;
  const Path *Reached;
};

/// A barrier of the whole grid.
struct GridBarrier {
  const Expr *Source;
  const Path *Reached;
};

/// The host asks how many blocks of a kernel a multiprocessor can hold.
struct OccupancyQuery {
  /// Null if it is not known.
  const FunctionDecl *Kernel;
  Term Threads;
  Term SharedBytes;
  Term Answer;
  const Expr *Call;
};

struct FeatureUse {
  Feature Needed;
  const Expr *Source;
  const Path *Reached;
};

struct VirtualCall {
  const Object *Target;
  const Expr *Source;
  const Path *Reached;
};

/// The increment of a loop that was not unrolled.
struct LoopIncrement {
  NumberRef Next;
  const Path *Reached;
};

/// A return or a break in such a loop.
struct LoopExit {
  /// The path on which an iteration begins.
  const Path *Entered;
  const Path *Reached;
};

/// The host writes an integer into an array, at a place that is not fixed.
struct TableEntry {
  const Object *Table;
  NumberRef Entry;
  const Path *Reached;
};

/// The code works out what is left over after a division.
struct Remainder {
  Term Dividend;
  Term Divisor;
};

// The evaluator records the next three without knowing what they mean to any
// check. Query/DerivedEvents.h turns them into the events above.

/// A built-in operation on two integers.
struct Calculation {
  NumberRef Result;
};

/// A function that is passed to code of the project's which is out of sight.
struct FunctionHandover {
  const FunctionDecl *Function;
  const Expr *Call;
  const Path *Reached;
};

/// A kernel's branch, after the events of both its sides.
struct Branch {
  struct Side {
    /// The path on which the side begins.
    const Path *Entered;
    /// The positions of its events in the trace.
    size_t FirstEvent;
    size_t EndEvent;
  };

  const Path *Before;
  std::array<Side, 2> Sides;
};

using Event =
    std::variant<const Launch *, OptIn, Access, LocalAccess, NullAccess,
                 Release, Comparison, Definition, Use, Escape, Collective,
                 FeatureUse, VirtualCall, LoopIncrement, LoopExit, TableEntry,
                 Remainder, Calculation, FunctionHandover, Branch, GridBarrier,
                 OccupancyQuery, const StreamStep *, const ScriptStep *>;

/// The evaluation of a launcher with its parameters as inputs, or of a kernel
/// with the values that a launch gives it.
struct Trace {
  const FunctionDecl *Root = nullptr;
  std::vector<Event> Events;
  /// Why events may be missing; empty if none is.
  llvm::StringRef WhyIncomplete;
  /// The conditions that the program aborts or throws without.
  llvm::DenseSet<Term> Asserted;

  /// Whether a goto may run code again, with values that were not seen.
  bool MayRepeat = false;

  // What a kernel's events may not show. A doubt holds for the whole trace, and
  // is never withdrawn.

  /// Whether a kernel calls code that may depend on the thread's position.
  bool HidesIndices = false;
  /// Whether a kernel may use memory in ways that no event shows.
  bool HidesAccesses = false;
  /// Whether a kernel may need a feature that no event shows.
  bool HidesFeatures = false;

  // What a kernel takes from its launch and from other threads.

  /// Whether a kernel may do something with what an atomic operation returns.
  bool UsesAtomicResult = false;
  /// Whether a kernel comes to the declaration of an `extern __shared__` array.
  bool NamesDynamicShared = false;
  std::bitset<12> BuiltinsRead;

  bool isComplete() const { return WhyIncomplete.empty(); }
  /// Why a kernel's events may not show all its uses of memory; empty if they
  /// do.
  llvm::StringRef doubtOnAccesses() const;

  static size_t bit(Builtin Which, unsigned Axis) {
    return static_cast<size_t>(Which) * 3 + Axis;
  }
  bool reads(Builtin Which, unsigned Axis) const {
    return BuiltinsRead[bit(Which, Axis)];
  }

  template <typename T> auto all() const {
    return llvm::map_range(
        llvm::make_filter_range(
            Events,
            [](const Event &E) { return std::holds_alternative<T>(E); }),
        [](const Event &E) -> const T & { return *std::get_if<T>(&E); });
  }
};

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_TRACE_TRACE_H
