//===- Doubts.cpp - The open conditions under which a thread is somewhere -===//

#include "Replay/Doubts.h"

namespace clang::cuda_launch {

Presence Doubts::add(Presence Outer, const Lane &Condition, bool IsUniform) {
  // A condition that is Fixed has one outcome, which a witness cannot choose.
  bool IsObscure = Condition.How != Knowledge::Data || isObscure(Outer);
  auto [Entry, IsNew] = Known.try_emplace(
      {Outer, IsObscure ? 0 : Condition.Number}, Nodes.size());
  if (IsNew)
    Nodes.push_back(
        {Outer, IsObscure, IsUniform && !IsObscure && isUniform(Outer)});
  return Entry->second;
}

bool Doubts::implies(Presence Inner, Presence Outer) const {
  // Two obscure conditions have one number, but need not be the same.
  if (isObscure(Outer))
    return false;
  while (Inner > Outer && Outer != Certain)
    Inner = Nodes[Inner].Outer;
  return Inner == Outer || Outer == Certain;
}

} // namespace clang::cuda_launch
