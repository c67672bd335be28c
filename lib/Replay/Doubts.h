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

/// A tree of conditions, in which each presence adds one to its parent's.
class Doubts {
public:
  /// \p Outer, and \p Condition as well. \p IsUniform says whether that is the
  /// same for all the threads that test it.
  Presence add(Presence Outer, const Lane &Condition, bool IsUniform);

  /// Whether a thread at \p Inner is also under all the conditions of \p Outer.
  bool implies(Presence Inner, Presence Outer) const;
  /// Whether there is data for which both hold.
  bool areCompatible(Presence A, Presence B) const {
    return !isObscure(A) && !isObscure(B) && (implies(A, B) || implies(B, A));
  }
  bool isObscure(Presence P) const { return Nodes[P].IsObscure; }
  /// Whether it holds for the whole block or for none of it.
  bool isUniform(Presence P) const { return Nodes[P].IsUniform; }

private:
  struct Node {
    Presence Outer;
    bool IsObscure;
    bool IsUniform;
  };

  std::vector<Node> Nodes = {{Certain, false, true}};
  llvm::DenseMap<std::pair<Presence, int64_t>, Presence> Known;
};

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_REPLAY_DOUBTS_H
