//===- Doubts.h - The open conditions under which a thread is somewhere ---===//

#ifndef CUDA_LAUNCH_REPLAY_DOUBTS_H
#define CUDA_LAUNCH_REPLAY_DOUBTS_H

#include "Replay/Lane.h"
#include "llvm/ADT/DenseMap.h"

namespace clang::cuda_launch {

/// Whether a thread comes to a point: Absent, Certain, or the number of the
/// conditions on data that must hold for it to.
using Presence = int32_t;
inline constexpr Presence Absent = -1;
inline constexpr Presence Certain = 0;

/// A column of presences has them as its numbers. Its sources are those of the
/// conditions.
inline Presence presenceOf(const Lane &Entry) {
  return static_cast<Presence>(Entry.Number);
}

/// What a condition says about the data. Values are named by their hashes.
struct Claim {
  /// The condition without its negation, and whether that holds.
  int64_t Test = 0;
  bool Holds = true;
  /// The value that it tests, and the numbers that are known to pass.
  int64_t Subject = 0;
  sym::Range Allowed = {};
  /// Conditions of one family can all hold at once, as "i < n" can for any i.
  std::optional<int64_t> Family = std::nullopt;

  bool mayContradict(const Claim &Other) const {
    if (Test == Other.Test)
      return Holds != Other.Holds;
    return Subject == Other.Subject && Allowed.meet(Other.Allowed).isEmpty();
  }
};

/// A tree of conditions, in which each presence adds one to its parent's.
class Doubts {
public:
  /// \p Outer, and \p Condition as well. \p IsUniform says whether that is the
  /// same for all the threads that test it.
  Presence add(Presence Outer, const Lane &Condition, bool IsUniform,
               const Claim &Made);

  /// Whether a thread at \p Inner is also under all the conditions of \p Outer.
  bool implies(Presence Inner, Presence Outer) const;
  /// Whether there is data for which both hold.
  bool areCompatible(Presence A, Presence B) const;
  /// Whether they are of the same families, so that for some data a whole block
  /// is under them.
  bool areAlike(Presence A, Presence B) const {
    return !isObscure(A) && Nodes[A].Kin == Nodes[B].Kin;
  }
  bool isObscure(Presence P) const { return Nodes[P].IsObscure; }
  /// Whether it holds for the whole block or for none of it.
  bool isUniform(Presence P) const { return Nodes[P].IsUniform; }

private:
  struct Node {
    Presence Outer;
    /// The first presence whose conditions are of the same families.
    Presence Kin;
    bool IsObscure;
    bool IsUniform;
    Claim Made;
  };

  bool mayRuleOut(Presence Outer, const Claim &Made) const;

  std::vector<Node> Nodes = {{Certain, Certain, false, true, {}}};
  llvm::DenseMap<std::pair<Presence, int64_t>, Presence> Known;
  llvm::DenseMap<std::pair<Presence, int64_t>, Presence> Kindred;
};

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_REPLAY_DOUBTS_H
