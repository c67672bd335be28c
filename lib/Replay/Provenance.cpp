//===- Provenance.cpp - Which loads each value of a run comes from --------===//

#include "Replay/Provenance.h"

namespace clang::cuda_launch {

Sources Provenance::joinDistinct(Sources A, Sources B) {
  const Node &First = Nodes[A];
  const Node &Second = Nodes[B];
  Taint Cause = First.Cause ? First.Cause : Second.Cause;
  // Neighbouring threads often compute the same.
  if (const Node &Last = Nodes.back();
      Last.Left == A && Last.Right == B && Last.Cause == Cause)
    return Nodes.size() - 1;
  return add({A, B, std::min(First.Least, Second.Least),
              std::max(First.Most, Second.Most), Cause});
}

Sources Provenance::withoutTaint(Sources A) {
  return taintOf(A) ? add({A, 0, Nodes[A].Least, Nodes[A].Most, 0}) : A;
}

void Provenance::traceBack(
    llvm::MutableArrayRef<uint64_t> Marks,
    llvm::function_ref<void(Sources, ElementKey)> Visit) const {
  for (Sources Index = Nodes.size() - 1; Index > 0; --Index) {
    const Node &Here = Nodes[Index];
    Marks[Here.Left] |= Marks[Index];
    Marks[Here.Right] |= Marks[Index];
    if (Marks[Index] && !Here.Left && !Here.Cause)
      Visit(Index, Here.Least);
  }
}

} // namespace clang::cuda_launch
