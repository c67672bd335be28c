//===- Provenance.h - Which loads each value of a run comes from ----------===//

#ifndef CUDA_LAUNCH_REPLAY_PROVENANCE_H
#define CUDA_LAUNCH_REPLAY_PROVENANCE_H

#include "llvm/ADT/ArrayRef.h"
#include <cstdint>
#include <vector>

namespace clang::cuda_launch {

/// A set of elements of global memory. Zero is the empty one.
using Sources = uint32_t;
/// Something undefined that a value is certain to depend on, by its number in
/// the run. Zero is none.
using Taint = uint32_t;
/// Stands for an element of global memory, the same in every run.
using ElementKey = uint32_t;

/// A graph whose leaves are loads, and whose other nodes join two earlier ones.
class Provenance {
public:
  Sources load(ElementKey Element) { return add({0, 0, Element, Element, 0}); }
  Sources undefined(Taint Cause) { return add({0, 0, UINT32_MAX, 0, Cause}); }

  Sources join(Sources A, Sources B) {
    return A == B || !B ? A : !A ? B : joinDistinct(A, B);
  }
  /// For a value that may not depend on \p A after all.
  Sources withoutTaint(Sources A);
  Taint taintOf(Sources A) const { return Nodes[A].Cause; }
  /// Equal sets have one hash. Large ones are seldom told apart.
  int64_t hashOf(Sources A) const {
    return static_cast<int64_t>(uint64_t(Nodes[A].Least) << 32 | Nodes[A].Most);
  }
  bool differ(Sources A, Sources B) const { return hashOf(A) != hashOf(B); }

  size_t size() const { return Nodes.size(); }
  /// Hands the bits of \p Marks, which has an entry for each node, down to the
  /// loads, and calls \p Visit on those that get any.
  void traceBack(llvm::MutableArrayRef<uint64_t> Marks,
                 llvm::function_ref<void(Sources, ElementKey)> Visit) const;

private:
  struct Node {
    Sources Left;
    Sources Right;
    /// Of the elements in the set.
    ElementKey Least;
    ElementKey Most;
    Taint Cause;
  };

  Sources add(Node New) {
    Nodes.push_back(New);
    return Nodes.size() - 1;
  }
  Sources joinDistinct(Sources A, Sources B);

  std::vector<Node> Nodes = {{0, 0, UINT32_MAX, 0, 0}};
};

} // namespace clang::cuda_launch

#endif // CUDA_LAUNCH_REPLAY_PROVENANCE_H
