//===- Lane.h - One thread's value, and those of a whole block ------------===//

#ifndef CUDA_LAUNCH_REPLAY_LANE_H
#define CUDA_LAUNCH_REPLAY_LANE_H

#include "Replay/Provenance.h"
#include "Symbolic/Range.h"
#include "llvm/ADT/SmallVector.h"

namespace clang::cuda_launch {

/// What is known of a value. An operation gives the last of its operands'.
enum class Knowledge : uint8_t {
  Known,
  /// It follows from what is known, but is not worked out, as a float is not.
  Fixed,
  /// It depends on the program's data, so a witness may choose it.
  Data,
  /// It may be anything, and may differ from thread to thread.
  Obscure,
};

struct Lane {
  /// Unless it is known, a hash of how it was computed.
  int64_t Number = 0;
  Sources From = 0;
  Knowledge How = Knowledge::Obscure;

  static Lane known(int64_t Number) { return {Number, 0, Knowledge::Known}; }
  bool isKnown() const { return How == Knowledge::Known; }
  bool is(int64_t Wanted) const { return isKnown() && Number == Wanted; }
  bool isSameAs(const Lane &Other) const {
    return How == Other.How && How != Knowledge::Obscure &&
           Number == Other.Number;
  }
  Lane obscured() const { return {0, From, Knowledge::Obscure}; }
};

/// A hash that is the same on every machine, and in every run.
inline int64_t mixHash(int64_t A, int64_t B) {
  uint64_t Bits = (static_cast<uint64_t>(A) ^ static_cast<uint64_t>(A) >> 29) *
                      0x9E3779B97F4A7C15U +
                  static_cast<uint64_t>(B) + 1;
  Bits *= 0xBF58476D1CE4E5B9U;
  return static_cast<int64_t>(Bits ^ Bits >> 32);
}

/// A value for each thread of a block. One entry stands for all.
class Column {
public:
  Column(Lane Each = {}) : Lanes{Each} {}

  bool isUniform() const { return Lanes.size() == 1; }
  const Lane &operator[](unsigned Thread) const {
    return Lanes[isUniform() ? 0 : Thread];
  }
  /// Gives it \p Count entries, which keep their values.
  llvm::MutableArrayRef<Lane> spread(unsigned Count) {
    Lane First = Lanes.front();
    Lanes.resize(Count, First);
    return Lanes;
  }

private:
  llvm::SmallVector<Lane, 1> Lanes;
};

/// What is computed from \p A and \p B in a way that is not followed.
Lane blend(const Lane &A, const Lane &B, Provenance &Flow);
/// One of \p Then and \p Else, by \p If.
Lane choose(const Lane &If, const Lane &Then, const Lane &Else,
            Provenance &Flow);
/// Any operation but a Select. \p B is ignored if it takes one operand.
Lane applyToLanes(sym::Op Operation, sym::IntegerType Type, const Lane &A,
                  const Lane &B, Provenance &Flow);
/// Whether there is data for which the two differ.
bool canDiffer(const Lane &A, const Lane &B, const Provenance &Flow);

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_REPLAY_LANE_H
