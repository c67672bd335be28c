//===- Memory.h - What objects hold, and merging it at joins --------------===//

#ifndef CUDA_LAUNCH_EVALUATOR_MEMORY_H
#define CUDA_LAUNCH_EVALUATOR_MEMORY_H

#include "Trace/Trace.h"
#include "clang/AST/ASTContext.h"
#include "llvm/ADT/ImmutableMap.h"
#include <deque>

namespace clang::cuda_launch {

/// What unwritten bytes turn out to be when they are read.
enum class Fill { Opaque, Input, Zero };

struct Backing {
  Fill Kind = Fill::Opaque;
  /// By offset, so that a second read gives the same symbol.
  llvm::SmallDenseMap<int64_t, Value, 2> Read;
};

/// One point of the program. Copies are cheap, and share what they hold.
struct State {
  /// The objects that were written, latest first.
  struct Change {
    const Object *Target;
    const Change *Previous;
    unsigned Length;
  };
  using Store = llvm::ImmutableMap<const Object *, const Aggregate *>;

  Store Contents{nullptr};
  const Change *Changes = nullptr;
  const Path *Reached = nullptr;
  bool IsLive = true;
};

/// Owns objects and their contents. Memory is addressed by byte, so structs,
/// arrays, unions, base classes and casts need no cases of their own.
class Memory {
public:
  Memory(ASTContext &AST, sym::TermContext &Terms, NumberFactory &Numbers)
      : AST(AST), Terms(Terms), Numbers(Numbers) {}

  template <typename T> T *keep(T Held) {
    static_assert(std::is_trivially_destructible_v<T>);
    return new (Allocator.Allocate<T>()) T(Held);
  }

  Object *create(Storage Kind, Fill Initial = Fill::Opaque, unsigned Owner = 0);
  unsigned objectsCreated() const { return Created; }
  Pointer startOf(Object *Target) { return {Target, Zero}; }
  Aggregate filled(Fill Kind);
  /// A new value of type \p T. \p Name is for an input.
  Value arbitrary(QualType T, Fill Kind = Fill::Opaque, StringRef Name = {});

  /// \p Use names an input that this is the first read of.
  Value read(Aggregate From, int64_t Offset, QualType T,
             const Expr *Use = nullptr);
  Aggregate write(Aggregate To, int64_t Offset, QualType T, const Value &V) {
    return write(To, Offset, sizeOfValue(T), T, V);
  }
  Aggregate write(Aggregate To, int64_t Offset, int64_t Size, QualType T,
                  const Value &V);

  Aggregate contents(const State &S, const Object *Target) const;
  void update(State &S, const Object *Target, Aggregate Contents);
  /// The objects written since \p Earlier, which \p Later descends from.
  SmallVector<const Object *> changedSince(const State &Earlier,
                                           const State &Later) const;
  /// The offsets and sizes at which the two differ.
  SmallVector<std::pair<int64_t, int64_t>> differences(Aggregate A,
                                                       Aggregate B) const;

  const Path *extend(const Path *P, Term Condition);

  Value merge(Term If, const Value &Then, const Value &Else);
  /// Joins \p Other into \p Into, which no run reaches both of. Returns the
  /// condition under which a run came from \p Other.
  Term join(State &Into, const State &Other);

  /// The size of an object whose end is not known.
  static constexpr int64_t Unlimited = int64_t(1) << 60;

private:
  int64_t sizeOfValue(QualType T) const;
  Aggregate allocate(ArrayRef<Cell> Cells);
  Value readUnread(Unread Bytes, QualType T, const Expr *Use);
  Aggregate merge(Term If, Aggregate Then, Aggregate Else);
  Term joinPaths(const Path *&Into, const Path *Other);

  ASTContext &AST;
  sym::TermContext &Terms;
  NumberFactory &Numbers;
  NumberRef Zero = Numbers.constant(0);
  llvm::BumpPtrAllocator Allocator;
  std::deque<Backing> Backings;
  unsigned Created = 0;
  State::Store::Factory Stores{/*canonicalize=*/false};
};

bool areIdentical(const Value &A, const Value &B);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_EVALUATOR_MEMORY_H
