//===- Merge.cpp - Joining the states of two branches ---------------------===//

#include "Evaluator/Memory.h"
#include "llvm/ADT/SetVector.h"

namespace clang::cuda_launch {

static constexpr unsigned MaxAlternatives = 8;

static bool areIdentical(const Cell &A, const Cell &B) {
  return A.Offset == B.Offset && A.Size == B.Size &&
         areIdentical(A.Content, B.Content);
}

bool areIdentical(const Value &A, const Value &B) {
  if (A.number() && B.number())
    return A.number()->Value == B.number()->Value;
  if (const auto *P = A.as<Pointer>(), *Q = B.as<Pointer>(); P && Q)
    return P->Target == Q->Target && P->Offset->Value == Q->Offset->Value;
  if (const auto *P = A.as<Ratio>(), *Q = B.as<Ratio>(); P && Q)
    return P->Numerator == Q->Numerator && P->Denominator == Q->Denominator;
  if (const auto *P = A.as<FunctionRef>(), *Q = B.as<FunctionRef>(); P && Q)
    return P->Function == Q->Function;
  if (const auto *P = A.as<Alternatives>(), *Q = B.as<Alternatives>(); P && Q)
    return P->If == Q->If && P->Then == Q->Then && P->Else == Q->Else;
  if (const auto *P = A.as<Unread>(), *Q = B.as<Unread>(); P && Q)
    return P->From == Q->From && P->Offset == Q->Offset;
  if (const auto *P = A.as<Aggregate>(), *Q = B.as<Aggregate>(); P && Q)
    return llvm::size(*P) == llvm::size(*Q) &&
           llvm::all_of(llvm::zip(*P, *Q), [](const auto &Cells) {
             return areIdentical(std::get<0>(Cells), std::get<1>(Cells));
           });
  return A.isUnknown() && B.isUnknown();
}

/// How many pointers or functions \p V may be; too many if it is neither.
static unsigned countAlternatives(const Value &V) {
  if (const auto *Choice = V.as<Alternatives>())
    return countAlternatives(*Choice->Then) + countAlternatives(*Choice->Else);
  return V.as<Pointer>() || V.as<FunctionRef>() ? 1 : MaxAlternatives;
}

Value Memory::merge(Term If, const Value &Then, const Value &Else) {
  if (If->isConstant() || areIdentical(Then, Else))
    return If->is(0) ? Else : Then;
  if (Then.number() && Else.number())
    return Numbers.select(If, Then.number(), Else.number());
  if (const auto *P = Then.as<Aggregate>(), *Q = Else.as<Aggregate>(); P && Q)
    return merge(If, *P, *Q);
  if (const auto *P = Then.as<Pointer>(), *Q = Else.as<Pointer>();
      P && Q && P->Target == Q->Target)
    return Pointer{P->Target, Numbers.select(If, P->Offset, Q->Offset)};
  if (countAlternatives(Then) + countAlternatives(Else) > MaxAlternatives)
    return {};
  return Alternatives{If, keep(Then), keep(Else)};
}

namespace {
/// A stretch of bytes in which neither of two aggregates starts or ends a cell.
struct Stretch {
  int64_t Offset;
  int64_t Size;
  /// The cell that holds it on each side, if one does.
  const Cell *Sides[2];

  /// Unknown for part of a scalar.
  Value content(unsigned Side) const {
    const Cell *C = Sides[Side];
    if (const Unread *Bytes = C ? C->Content.as<Unread>() : nullptr)
      return Unread{Bytes->From, Bytes->Offset + Offset - C->Offset};
    return C && C->Size == Size ? C->Content : Value();
  }
};
} // namespace

static SmallVector<Stretch, 8> align(Aggregate A, Aggregate B) {
  SmallVector<int64_t, 16> Edges;
  for (Aggregate Side : {A, B})
    for (const Cell &C : Side)
      Edges.append({C.Offset, C.end()});
  llvm::sort(Edges);
  Edges.erase(llvm::unique(Edges), Edges.end());

  auto CellAt = [](Aggregate In, int64_t Offset) -> const Cell * {
    const Cell *Found = llvm::partition_point(
        In, [&](const Cell &C) { return C.end() <= Offset; });
    return Found != In.end() && Found->Offset <= Offset ? Found : nullptr;
  };
  SmallVector<Stretch, 8> Stretches;
  for (size_t Index = 1; Index < Edges.size(); ++Index) {
    int64_t Offset = Edges[Index - 1];
    Stretches.push_back({Offset,
                         Edges[Index] - Offset,
                         {CellAt(A, Offset), CellAt(B, Offset)}});
  }
  return Stretches;
}

SmallVector<std::pair<int64_t, int64_t>>
Memory::differences(Aggregate A, Aggregate B) const {
  SmallVector<std::pair<int64_t, int64_t>> Different;
  for (const Stretch &S : align(A, B))
    if (!areIdentical(S.content(0), S.content(1)))
      Different.push_back({S.Offset, S.Size});
  return Different;
}

Aggregate Memory::merge(Term If, Aggregate Then, Aggregate Else) {
  SmallVector<Cell, 8> Cells;
  for (const Stretch &S : align(Then, Else)) {
    Value Sides[] = {S.content(0), S.content(1)};
    QualType Type;
    for (const Cell *C : S.Sides)
      if (C && C->Size == S.Size && !C->Type.isNull())
        Type = C->Type;
    for (Value &Side : Sides)
      if (const auto *Bytes = Side.as<Unread>(); Bytes && !Type.isNull())
        Side = readUnread(*Bytes, Type, nullptr);

    Value Merged = merge(If, Sides[0], Sides[1]);
    if (Merged.isUnknown())
      Cells.push_back(
          {S.Offset, S.Size, {}, filled(Fill::Opaque).Begin->Content});
    else
      Cells.push_back({S.Offset, S.Size, Type, Merged});
  }
  return allocate(Cells);
}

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

SmallVector<const Object *> Memory::changedSince(const State &Earlier,
                                                 const State &Later) const {
  const State::Change *Shared = Earlier.Changes;
  SmallVector<const State::Change *> Changes;
  rewind(Shared, Later.Changes, Changes, Changes);
  llvm::SetVector<const Object *, SmallVector<const Object *>> Changed;
  for (const State::Change *Change : llvm::reverse(Changes))
    Changed.insert(Change->Target);
  return Changed.takeVector();
}

Term Memory::joinPaths(const Path *&Into, const Path *Other) {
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

Term Memory::join(State &Into, const State &Other) {
  if (!Other.IsLive)
    return Terms.truth(false);
  if (!Into.IsLive) {
    Into = Other;
    return Terms.truth(true);
  }

  State Before = Into;
  SmallVector<const State::Change *> Ignored;
  rewind(Into.Changes, Other.Changes, Ignored, Ignored);
  Term IsOther = joinPaths(Into.Reached, Other.Reached);
  for (const Object *Target : changedSince(Before, Other)) {
    // A variable that only one side declared has gone out of scope.
    if (Target->Kind == Storage::Stack &&
        !(Before.Contents.contains(Target) && Other.Contents.contains(Target)))
      continue;
    update(Into, Target,
           merge(IsOther, contents(Other, Target), contents(Before, Target)));
  }
  return IsOther;
}

} // namespace clang::cuda_launch
