//===- Doubts.cpp - The open conditions under which a thread is somewhere -===//

#include "Replay/Doubts.h"

namespace clang::cuda_launch {

/// Each is compared with all those around it.
static constexpr unsigned MaxNestedTests = 64;

bool Doubts::mayRuleOut(Presence Outer, const Claim &Made) const {
  for (unsigned Depth = 1; Outer != Certain;
       Outer = Nodes[Outer].Outer, ++Depth)
    if (Depth == MaxNestedTests || Nodes[Outer].Made.mayContradict(Made))
      return true;
  return false;
}

Presence Doubts::add(Presence Outer, const Lane &Condition, bool IsUniform,
                     const Claim &Made) {
  // A witness cannot choose the outcome of a condition that is Fixed, or that
  // an earlier one may have settled.
  bool IsObscure = Condition.How != Knowledge::Data || isObscure(Outer) ||
                   mayRuleOut(Outer, Made);
  auto [Entry, IsNew] = Known.try_emplace(
      {Outer, IsObscure ? 0 : Condition.Number}, Nodes.size());
  if (!IsNew)
    return Entry->second;
  int64_t Key = IsObscure ? 0 : Made.Family.value_or(Condition.Number);
  Presence Kin =
      Kindred.try_emplace({Nodes[Outer].Kin, Key}, Entry->second).first->second;
  Nodes.push_back({Outer, Kin, IsObscure,
                   IsUniform && !IsObscure && isUniform(Outer), Made});
  return Entry->second;
}

bool Doubts::areCompatible(Presence A, Presence B) const {
  auto Extends = [&](Presence Inner, Presence Outer) {
    while (Inner != Certain && !areAlike(Inner, Outer))
      Inner = Nodes[Inner].Outer;
    return areAlike(Inner, Outer);
  };
  return !isObscure(A) && !isObscure(B) && (Extends(A, B) || Extends(B, A));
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
