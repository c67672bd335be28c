//===- LaneValues.cpp - Terms and paths, for all threads at once ----------===//

#include "Replay/LaneValues.h"
#include "Trace/ValueFactory.h"

namespace clang::cuda_launch {

using sym::Op;

/// What a column costs besides its entries.
static constexpr uint64_t WorkPerColumn = 8;

LaneValues::LaneValues(const ScriptIndex &Script, const BlockRun &Run,
                       Provenance &Flow, Doubts &Open, uint64_t &Work)
    : Script(Script), Run(Run), Flow(Flow), Open(Open), Work(Work),
      StaleSince(Script.steps().size() + 1, Clock) {}

static Lane constantLane(std::optional<Integer> Amount, Term T) {
  if (Amount && *Amount >= INT64_MIN && *Amount <= INT64_MAX)
    return Lane::known(static_cast<int64_t>(*Amount));
  return {T->id(), 0, Amount ? Knowledge::Fixed : Knowledge::Data};
}

/// A symbol that no step defines, and that is computed from no other.
Column LaneValues::leaf(Term Symbol) const {
  Column Values;
  auto ByThread = [&](auto ValueOf) {
    for (auto [Thread, Entry] :
         llvm::enumerate(Values.spread(Run.Block.threads())))
      Entry = Lane::known(ValueOf(Thread));
    return Values;
  };
  for (unsigned Axis : Axes) {
    if (Symbol == Script.Device.blockSize(Axis))
      return Lane::known(Run.Block.Size[Axis]);
    if (Symbol != Script.Device.threadIndex(Axis))
      continue;
    if (Run.Block.Size[Axis] == 1)
      return Lane::known(0);
    return ByThread(
        [&](unsigned Thread) { return Run.Block.positionOf(Thread)[Axis]; });
  }
  if (Symbol == Script.Device.lane())
    return ByThread([](unsigned Thread) { return Thread % WarpSize; });
  std::optional<Integer> Amount = Run.Values.valueOf(Symbol);
  if (!Amount && Symbol->isSymbol(sym::SymbolKind::Opaque) &&
      (!Script.isFromHost(Symbol) || Run.Constrained.contains(Symbol)))
    return Values;
  return constantLane(Amount, Symbol);
}

void LaneValues::link(Slot &S, Slot &Operand) {
  S.Operands.push_back(&Operand);
  S.DefinedAt = std::max(S.DefinedAt, Operand.DefinedAt);
}

LaneValues::Slot &LaneValues::slotOf(Term T) {
  if (Slot *Found = Known.lookup(T))
    return *Found;
  Slot &S = *(Known[T] = &Slots.emplace_back());
  S.Of = T;
  S.IsGiven = true;
  if (std::optional<unsigned> Position = Script.definitionOf(T)) {
    S.DefinedAt = *Position + 1;
    if (const auto *Start = Script.steps()[*Position]->as<LoopStart>();
        Start && Start->Inside->Condition == T)
      S.Values = Lane::known(1);
  } else if (T->isConstant()) {
    S.Values = constantLane(T->value(), T);
  } else if (T->op() == Op::Symbol &&
             (T->operands().empty() || Script.isFromHost(T))) {
    S.Values = leaf(T);
  } else {
    S.IsGiven = false;
    for (Term Operand : T->operands())
      link(S, slotOf(Operand));
  }
  return S;
}

LaneValues::Slot &LaneValues::slotOf(const Path *P) {
  if (Slot *Found = Known.lookup(P))
    return *Found;
  Slot &S = *(Known[P] = &Slots.emplace_back());
  if (!P) {
    S.IsGiven = true;
    S.Values = Lane::known(Certain);
    return S;
  }
  link(S, slotOf(P->Previous));
  link(S, slotOf(P->Condition));
  return S;
}

MutableArrayRef<Lane> LaneValues::resultOf(Slot &S, bool IsUniform) {
  MutableArrayRef<Lane> Lanes =
      S.Values.spread(IsUniform ? 1 : Run.Block.threads());
  Work += Lanes.size() + WorkPerColumn;
  return Lanes;
}

void LaneValues::computeOperation(Slot &S) {
  const Column &A = evaluate(*S.Operands[0]);
  if (S.Of->op() != Op::Select) {
    const Column &B = evaluate(*S.Operands.back());
    for (auto [Thread, Entry] :
         llvm::enumerate(resultOf(S, A.isUniform() && B.isUniform())))
      Entry =
          applyToLanes(S.Of->op(), S.Of->type(), A[Thread], B[Thread], Flow);
    return;
  }
  bool IsDecided = A.isUniform() && A[0].isKnown();
  const Column &Then = evaluate(*S.Operands[IsDecided && A[0].is(0) ? 2 : 1]);
  const Column &Else = IsDecided ? Then : evaluate(*S.Operands[2]);
  for (auto [Thread, Entry] : llvm::enumerate(
           resultOf(S, A.isUniform() && Then.isUniform() && Else.isUniform())))
    Entry = choose(A[Thread], Then[Thread], Else[Thread], Flow);
}

void LaneValues::computeDerived(Slot &S) {
  bool IsUniform = true;
  for (Slot *Operand : S.Operands)
    IsUniform &= evaluate(*Operand).isUniform();
  bool IsDerived = S.Of->name() == DerivedName;
  bool IsBundle = S.Of->name() == BundleName;
  for (auto [Thread, Entry] : llvm::enumerate(resultOf(S, IsUniform))) {
    Entry = Lane::known(S.Of->id());
    for (const Slot *Operand : S.Operands)
      Entry = blend(Entry, Operand->Values[Thread], Flow);
    if (!IsDerived)
      Entry.From = Flow.withoutTaint(Entry.From);
    if (!IsDerived && !IsBundle)
      Entry = Entry.obscured();
  }
}

Claim LaneValues::claimOf(const Slot &Condition, unsigned Thread) const {
  bool Holds = Condition.Of->op() != Op::Not;
  const Slot &Test = Holds ? Condition : *Condition.Operands[0];
  Claim Made = {Test.Values[Thread].Number, Holds};
  // A test of floats is not worked out, so no number is known to pass it.
  if (Test.Of->op() == Op::Symbol && !Test.Operands.empty()) {
    Made.Subject = Flow.hashOf(Test.Values[Thread].From);
    Made.Allowed = {1, 0};
    return Made;
  }
  bool IsEquality = Holds && Test.Of->op() == Op::Equal;
  if (Test.Of->op() != Op::Less && !IsEquality)
    return Made;
  const Lane &Left = Test.Operands[0]->Values[Thread];
  const Lane &Right = Test.Operands[1]->Values[Thread];
  if (Left.isKnown() == Right.isKnown())
    return Made;

  Made.Subject = (Left.isKnown() ? Right : Left).Number;
  Integer Bound = (Left.isKnown() ? Left : Right).Number;
  if (IsEquality) {
    Made.Allowed = sym::Range::point(Bound);
  } else if (Left.isKnown() == Holds) {
    Made.Allowed.Min = Bound + Holds;
    Made.Family = mixHash(Condition.Of->id(), Made.Subject);
  } else {
    Made.Allowed.Max = Bound - Holds;
  }
  return Made;
}

void LaneValues::computePresence(Slot &S) {
  const Column &Before = evaluate(*S.Operands[0]);
  if (Before.isUniform() && presenceOf(Before[0]) == Absent) {
    S.Values = Before;
    return;
  }
  const Column &Condition = evaluate(*S.Operands[1]);
  MutableArrayRef<Lane> Lanes =
      resultOf(S, Before.isUniform() && Condition.isUniform());

  const Lane *First = nullptr;
  bool IsUniform = true;
  for (unsigned Thread = 0; Thread < Lanes.size() && IsUniform; ++Thread) {
    if (presenceOf(Before[Thread]) == Absent || Condition[Thread].isKnown())
      continue;
    First = First ? First : &Condition[Thread];
    IsUniform = First->isSameAs(Condition[Thread]);
  }

  bool AreAlike = true;
  for (auto [Thread, Entry] : llvm::enumerate(Lanes)) {
    const Lane &Test = Condition[Thread];
    Entry = Before[Thread];
    if (presenceOf(Entry) == Absent || Test.is(0))
      Entry = Lane::known(Absent);
    else if (!Test.isKnown())
      Entry = {Open.add(presenceOf(Entry), Test, IsUniform,
                        claimOf(*S.Operands[1], Thread)),
               Flow.join(Entry.From, Test.From), Knowledge::Known};
    AreAlike &= Entry.Number == Lanes[0].Number && Entry.From == Lanes[0].From;
  }
  if (AreAlike)
    S.Values = Column(Lanes[0]);
}

const Column &LaneValues::evaluate(Slot &S) {
  if (S.IsGiven || S.ComputedAt >= StaleSince[S.DefinedAt])
    return S.Values;
  if (!S.Of)
    computePresence(S);
  else if (S.Of->op() == Op::Symbol)
    computeDerived(S);
  else
    computeOperation(S);
  S.ComputedAt = Clock;
  return S.Values;
}

Lane LaneValues::withZeroData(Term T, unsigned Thread, unsigned Depth) {
  static constexpr unsigned MaxDepth = 14;
  const Column &Values = of(T);
  const Lane &Own = Values[Thread];
  if (Own.How != Knowledge::Data || Depth == MaxDepth)
    return Own;
  ++Work;
  // What all threads load alike is a size or a place, which is seldom zero.
  if (T->op() == Op::Symbol)
    return canDiffer(Own, Values[Thread / 2], Flow) && T->range().contains(0)
               ? Lane::known(0)
               : Own;
  auto Operand = [&](unsigned Index) {
    return withZeroData(T->operand(Index), Thread, Depth + 1);
  };
  Lane First = Operand(0);
  if (!First.isKnown())
    return Own;
  if (T->op() == Op::Select)
    return Operand(First.Number ? 1 : 2);
  return applyToLanes(T->op(), T->type(), First,
                      T->operands().size() > 1 ? Operand(1) : First, Flow);
}

void LaneValues::define(Term Symbol, const Column &Values,
                        const Column &Present) {
  Slot &S = slotOf(Symbol);
  bool IsUniform = Present.isUniform() && Values.isUniform();
  if (Present.isUniform() && presenceOf(Present[0]) == Absent)
    return;
  for (auto [Thread, Entry] : llvm::enumerate(resultOf(S, IsUniform))) {
    if (presenceOf(Present[Thread]) == Absent)
      continue;
    Entry = Values[Thread];
    // Memory may be read as another type than it was written as.
    if (Entry.isKnown() && !Symbol->range().contains(Entry.Number))
      Entry.How = Knowledge::Fixed;
  }
}

void LaneValues::setLooping(const Path *Inside, const Column *Present) {
  Slot &S = slotOf(Inside);
  S.IsGiven = Present;
  if (Present)
    S.Values = *Present;
}

void LaneValues::forget(const ScriptIndex::LoopSteps &Loop) {
  std::fill(StaleSince.begin() + Loop.Start + 1,
            StaleSince.begin() + Loop.End + 1, ++Clock);
}

} // namespace clang::cuda_launch
