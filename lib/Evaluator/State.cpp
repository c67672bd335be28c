//===- State.cpp - One point of the program, and joining two --------------===//

#include "Evaluator/State.h"
#include "llvm/ADT/SetVector.h"

namespace clang::cuda_launch {

/// Moves both back to the latest node that they share, collecting the rest.
template <typename Node>
static void rewind(const Node *&A, const Node *B,
                   SmallVectorImpl<const Node *> &OnlyA,
                   SmallVectorImpl<const Node *> &OnlyB) {
  while (A != B) {
    bool TakeA = !B || (A && A->Length >= B->Length);
    const Node *&Longer = TakeA ? A : B;
    (TakeA ? OnlyA : OnlyB).push_back(Longer);
    Longer = Longer->Previous;
  }
}

Aggregate StateFactory::contents(const State &S, const Object *Target) const {
  const Aggregate *const *Found = S.Contents.lookup(Target);
  return Found ? **Found : Target->Initial;
}

const Mark *StateFactory::append(const Mark *List, const Object *Target,
                                 const Expr *Cause) {
  return Values.keep(Mark{Target, Cause, List, List ? List->Length + 1 : 1});
}

void StateFactory::update(State &S, const Object *Target, Aggregate Contents) {
  S.Contents = Stores.add(S.Contents, Target, Values.keep(Contents));
  S.Written = append(S.Written, Target, nullptr);
}

void StateFactory::mark(const Mark *&List, const Object *Target,
                        const Expr *Cause) {
  if (const Mark *Latest = findMark(List, Target);
      !Latest || Latest->Cause != Cause)
    List = append(List, Target, Cause);
}

SmallVector<const Object *>
StateFactory::changedSince(const State &Earlier, const State &Later) const {
  const Mark *Common = Earlier.Written;
  SmallVector<const Mark *> Changes;
  rewind(Common, Later.Written, Changes, Changes);
  llvm::SetVector<const Object *, SmallVector<const Object *>> Changed;
  for (const Mark *Change : llvm::reverse(Changes))
    Changed.insert(Change->Target);
  return Changed.takeVector();
}

const Path *StateFactory::extend(const Path *P, Term Condition) {
  SmallVector<Term, 4> Conjuncts;
  sym::appendConjuncts(Condition, Conjuncts);
  for (Term Conjunct : Conjuncts)
    P = Values.keep(Path{Conjunct, P, P ? P->Length + 1 : 1});
  return P;
}

Term StateFactory::joinPaths(const Path *&Into, const Path *Other) {
  SmallVector<const Path *> Own[2];
  rewind(Into, Other, Own[0], Own[1]);
  SmallVector<Term> Conditions[2];
  for (unsigned Side : {0, 1})
    for (const Path *P : llvm::reverse(Own[Side]))
      Conditions[Side].push_back(P->Condition);
  Term Here = Terms.all(Conditions[0]);
  Term There = Terms.all(Conditions[1]);
  Into = extend(Into, Terms.either(Here, There));

  if (Own[0].empty() || Own[1].empty())
    return Own[1].empty() ? Terms.negate(Here) : There;
  // The condition at which they parted is enough to tell them apart.
  Term Fork = Conditions[1].front();
  if (Fork == Terms.negate(Conditions[0].front()))
    return Fork;
  return Conditions[0].size() < Conditions[1].size() ? Terms.negate(Here)
                                                     : There;
}

bool StateFactory::join(Facts &Into, const Facts &Other, unsigned Objects) {
  bool HasGrown =
      Other.MayHaveReleased && !std::exchange(Into.MayHaveReleased, true);
  for (const Mark *Facts::*List :
       {&Facts::Escaped, &Facts::Uploaded, &Facts::HostBuilt}) {
    const Mark *Common = Into.*List;
    SmallVector<const Mark *> OnlyHere;
    SmallVector<const Mark *> OnlyThere;
    rewind(Common, Other.*List, OnlyHere, OnlyThere);
    for (const Mark *Entry : llvm::reverse(OnlyThere)) {
      const Mark *Here = findMark(Into.*List, Entry->Target);
      bool IsNews = !Here || (Entry->Cause && !Here->Cause);
      if (!IsNews || Entry != findMark(Other.*List, Entry->Target))
        continue;
      Into.*List = append(Into.*List, Entry->Target, Entry->Cause);
      HasGrown |= Entry->Target->Serial < Objects;
    }
  }
  return HasGrown;
}

Term StateFactory::join(State &Into, const State &Other) {
  if (!Other.IsLive)
    return Terms.truth(false);
  if (!Into.IsLive) {
    Into = Other;
    return Terms.truth(true);
  }

  State Before = Into;
  SmallVector<const Mark *> Ignored;
  rewind(Into.Written, Other.Written, Ignored, Ignored);
  join(Into.Known, Other.Known);
  Term IsOther = joinPaths(Into.Reached, Other.Reached);
  for (const Object *Target : changedSince(Before, Other)) {
    // A variable that only one side declared has gone out of scope.
    if (Target->Kind == Storage::Stack &&
        !(Before.Contents.contains(Target) && Other.Contents.contains(Target)))
      continue;
    update(Into, Target,
           Values.merge(IsOther, contents(Other, Target),
                        contents(Before, Target)));
  }
  return IsOther;
}

} // namespace clang::cuda_launch
