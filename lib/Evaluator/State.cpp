//===- State.cpp - One point of the program, and joining two --------------===//

#include "Evaluator/State.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/SmallPtrSet.h"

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

const Mark *StateFactory::append(const Mark *List, Mark Entry) {
  Entry.Previous = List;
  Entry.Length = List ? List->Length + 1 : 1;
  return Values.keep(Entry);
}

const Mark *StateFactory::append(const Mark *List, const Object *Target) {
  return append(List, {Target, 0, ValueFactory::Unlimited, nullptr, 0});
}

void StateFactory::update(State &S, const Object *Target, Aggregate Contents) {
  S.Contents = Stores.add(S.Contents, Target, Values.keep(Contents));
  S.Written = append(S.Written, Target);
}

void StateFactory::mark(const Mark *&List, const Object *Target, int64_t Offset,
                        int64_t Size) {
  Mark Entry{Target, Offset, Size, nullptr, 0};
  for (const Mark *Earlier = List; Earlier; Earlier = Earlier->Previous)
    if (Earlier->covers(Entry))
      return;
  List = append(List, Entry);
}

void StateFactory::mark(const ConditionalMark *&List, ConditionalMark Entry) {
  Entry.Previous = List;
  Entry.Length = List ? List->Length + 1 : 1;
  List = Values.keep(Entry);
}

void StateFactory::markAllocated(State &S, const Object *Target) {
  S.Allocated = append(S.Allocated, Target);
}

void StateFactory::markHostBuilt(Facts &Known, const Object *Target, Term Holds,
                                 const Expr *Cause) {
  mark(Known.HostBuilt, {Target, Holds, Cause});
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

bool StateFactory::addDoubts(Facts &Into, const Facts &Other,
                             unsigned Objects) {
  bool IsNews =
      Other.MayHaveReleased && !std::exchange(Into.MayHaveReleased, true);
  for (const Mark *Facts::*List : {&Facts::Escaped, &Facts::Uploaded}) {
    if (!(Other.*List))
      continue;
    const Mark *Common = Into.*List;
    SmallVector<const Mark *> OnlyHere;
    SmallVector<const Mark *> OnlyThere;
    rewind(Common, Other.*List, OnlyHere, OnlyThere);
    for (const Mark *Entry : llvm::reverse(OnlyThere)) {
      // A list has no bytes twice, so these are not in the common part.
      if (llvm::any_of(OnlyHere,
                       [&](const Mark *Own) { return Own->covers(*Entry); }))
        continue;
      Into.*List = append(Into.*List, *Entry);
      IsNews |= Entry->Target->Serial < Objects;
    }
  }
  return IsNews;
}

/// A variable that only one side declared has gone out of scope.
static bool hasLeftScope(const Object *Target, const State &A, const State &B) {
  return Target->Kind == Storage::Stack &&
         !(A.Contents.contains(Target) && B.Contents.contains(Target));
}

void StateFactory::joinMarks(State &Into, const State &Other, Term IsOther,
                             const ConditionalMark *Facts::*List) {
  const ConditionalMark *Here = Into.Known.*List;
  SmallVector<const ConditionalMark *> Changed;
  rewind(Into.Known.*List, Other.Known.*List, Changed, Changed);
  llvm::SmallPtrSet<const Object *, 4> Done;
  for (const ConditionalMark *Entry : Changed) {
    const Object *Target = Entry->Target;
    if (hasLeftScope(Target, Into, Other) || !Done.insert(Target).second)
      continue;
    const ConditionalMark *Mine = findHolding(Here, Target);
    const ConditionalMark *Theirs = findHolding(Other.Known.*List, Target);
    ConditionalMark Joined = Mine ? *Mine : Theirs ? *Theirs : *Entry;
    Term Never = Terms.truth(false);
    Joined.Holds = Terms.select(IsOther, Theirs ? Theirs->Holds : Never,
                                Mine ? Mine->Holds : Never);
    mark(Into.Known.*List, Joined);
  }
}

Term StateFactory::join(State &Into, const State &Other) {
  if (!Into.IsLive && Other.IsLive) {
    State Ended = std::exchange(Into, Other);
    addDoubts(Into.Known, Ended.Known);
    return Terms.truth(true);
  }
  addDoubts(Into.Known, Other.Known);
  if (!Other.IsLive)
    return Terms.truth(false);

  State Before = Into;
  SmallVector<const Mark *> Ignored;
  rewind(Into.Written, Other.Written, Ignored, Ignored);

  Term IsOther = joinPaths(Into.Reached, Other.Reached);
  joinMarks(Into, Other, IsOther, &Facts::HostBuilt);
  joinMarks(Into, Other, IsOther, &Facts::Freed);

  // What one side allocated is as that side left it.
  const Mark *Common = Before.Allocated;
  SmallVector<const Mark *> OnlyHere;
  SmallVector<const Mark *> OnlyThere;
  rewind(Common, Other.Allocated, OnlyHere, OnlyThere);
  llvm::SmallDenseMap<const Object *, const State *> SoleSide;
  for (const Mark *Entry : OnlyHere)
    SoleSide[Entry->Target] = &Before;
  for (const Mark *Entry : llvm::reverse(OnlyThere)) {
    if (SoleSide.erase(Entry->Target))
      continue;
    SoleSide[Entry->Target] = &Other;
    markAllocated(Into, Entry->Target);
  }

  for (const Object *Target : changedSince(Before, Other)) {
    if (const State *Side = SoleSide.lookup(Target))
      update(Into, Target, contents(*Side, Target));
    else if (!hasLeftScope(Target, Before, Other))
      update(Into, Target,
             Values.merge(IsOther, contents(Other, Target),
                          contents(Before, Target)));
  }
  return IsOther;
}

} // namespace clang::cuda_launch
