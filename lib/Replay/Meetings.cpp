//===- Meetings.cpp - Takes a block through barriers and collectives ------===//

#include "Replay/Meetings.h"
#include "llvm/ADT/BitVector.h"

namespace clang::cuda_launch {

static bool namesThread(uint32_t Mask, unsigned Thread) {
  return Mask >> Thread % WarpSize & 1;
}

static unsigned firstOfWarp(unsigned Thread) {
  return Thread - Thread % WarpSize;
}

void Meetings::report(const MeetingFault &Found) {
  Block.Result.ProvesMeetings = false;
  if (!Block.Result.Meetings)
    Block.Result.Meetings = Found;
}

void Meetings::miss(unsigned Thread, Wait Waiting) {
  // It may be at a barrier that was not recognised as the same.
  if (!Missed[Thread].At && !Block.Order.isAdrift(Thread))
    Missed[Thread] = Waiting;
}

/// \p Mask is that of a meeting within a warp, if it is known.
void Meetings::arrive(const Meeting &Held, unsigned Thread, Presence There,
                      std::optional<uint32_t> Mask) {
  Wait Earlier = Missed[Thread];
  if (!Earlier.At)
    return;
  Block.Result.ProvesMeetings = false;
  if (Held.isInWarp() && !(Mask && namesThread(*Mask, Earlier.Thread) &&
                           Ordering::shareWarp(Thread, Earlier.Thread)))
    return;
  // Lanes may meet at two calls of one kind, which a replay runs in turn.
  if (Held.isInWarp() && Held.What == Earlier.At->What)
    Block.IsAbandoned = true;
  else if (Block.Open.areCompatible(Earlier.There, There))
    report(MissedMeeting{Earlier.At, &Held, Earlier.Thread, Thread});
}

void Meetings::holdUnknown(const Column &Present) {
  Block.Result.ProvesSharedMemory = Block.Result.ProvesMeetings = false;
  Split.reset();
  Block.Order.presumeBarrier();
  Block.forEachThread(Present, [&](unsigned Thread, Presence) {
    Block.Order.setAdrift(Thread);
    Block.IsAbandoned |= Missed[Thread].At && !Missed[Thread].At->isInWarp();
  });
}

/// Finds two threads whose own data decides whether they come to a barrier, and
/// which come to a later one either way.
void Meetings::checkSplit(const Meeting &Held, const Column &Present,
                          Wait First) {
  if (Split) {
    auto [Waiting, Missing] = *Split;
    Presence There = presenceOf(Present[Missing.Thread]);
    if (There != Absent && Block.Open.implies(Waiting.There, There) &&
        Block.Open.implies(Missing.There, There))
      report(MissedMeeting{Waiting.At, &Held, Waiting.Thread, Missing.Thread});
    return;
  }
  Block.forEachThread(Present, [&](unsigned Thread, Presence There) {
    if (!Split && !Block.Open.isObscure(There) &&
        !Block.Open.isObscure(First.There) &&
        !Block.Open.implies(First.There, There) &&
        !Block.Order.isAdrift(Thread) &&
        Block.Flow.differ(Present[First.Thread].From, Present[Thread].From))
      Split = {First, {&Held, Thread, There}};
  });
}

void Meetings::holdBarrier(const Meeting &Held, const Column &Present) {
  Wait First;
  bool IsTogether = true;
  bool MayBeTogether = true;
  Block.forEachThread(Present, [&](unsigned Thread, Presence There) {
    arrive(Held, Thread, There, std::nullopt);
    IsTogether &=
        !Block.Open.isObscure(There) && (!First.At || First.There == There);
    MayBeTogether &= Block.Open.areAlike(There, First.At ? First.There : There);
    if (!First.At || There < First.There)
      First = {&Held, Thread, There};
  });
  Block.Result.ProvesMeetings &= IsTogether;
  Block.Result.ProvesSharedMemory &= IsTogether;
  Block.LastBarrier = First.There;
  if (Split || !IsTogether)
    checkSplit(Held, Present, First);

  Block.Order.tick();
  for (unsigned Thread = 0; Thread < Block.Threads; ++Thread) {
    if (presenceOf(Present[Thread]) == Absent) {
      miss(Thread, First);
      Block.Order.skip(Thread);
      continue;
    }
    Block.Order.attend(Thread);
    // The data may take threads to different barriers, which then stand in for
    // each other.
    if (!MayBeTogether)
      Block.Order.setAdrift(Thread);
  }
  if (Held.Result)
    Block.Values.define(Held.Result,
                        combined(Held, Present, 0, Block.Threads, std::nullopt),
                        Present);
}

/// Each collective has a barrier in its middle, but none at its end.
void Meetings::checkReuse(const Meeting &Held, Wait First) {
  const Meeting *Earlier = LastAlgorithm.At;
  if (!Earlier || Block.Result.Shared || Block.Threads <= WarpSize ||
      Block.Order.lastBarrierOf(First.Thread) != AlgorithmEnd ||
      !Block.Open.areCompatible(LastAlgorithm.There, First.There))
    return;
  const BlockAlgorithm &Old = *Earlier->Declared;
  const BlockAlgorithm &New = *Held.Declared;
  if (New.Storage.Target && New.Storage.Target == Old.Storage.Target &&
      New.Storage.Offset->Value->isConstant() &&
      New.Storage.Offset->Value == Old.Storage.Offset->Value &&
      (Old.HasBarrier || New.HasBarrier))
    Block.Result.Shared = StorageReuse{Earlier, &Held};
}

/// CUB numbers the threads by the block that it is declared for, and needs one
/// of each number.
void Meetings::checkThreads(const Meeting &Held, const Column &Present) {
  const std::array<int64_t, 3> &Size = Held.Declared->Block;
  llvm::BitVector Taken(Size[0] * Size[1] * Size[2]);
  bool IsKnown = true;
  bool Fits = true;
  std::optional<unsigned> Absentee;
  for (unsigned Thread = 0; Thread < Block.Threads; ++Thread) {
    Presence There = presenceOf(Present[Thread]);
    if (There == Absent) {
      Absentee = Absentee.value_or(Thread);
      continue;
    }
    IsKnown &= Block.Open.isUniform(There);
    auto [X, Y, Z] = Block.Run.Block.positionOf(Thread);
    int64_t Rank = X + (Size[1] > 1 ? Y * Size[0] : 0) +
                   (Size[2] > 1 ? Z * Size[0] * Size[1] : 0);
    // Rows of one warp each may use collectives of their own.
    Fits &= Rank < Taken.size() && (!Taken[Rank] || Taken.size() <= WarpSize);
    if (Rank < Taken.size())
      Taken.set(Rank);
  }
  if (!IsKnown || (Fits && (Taken.all() || Held.Declared->TakesCount)))
    return;
  if (Fits && Absentee && Block.Threads == Taken.size())
    report(ShortAlgorithm{&Held, *Absentee});
  else if (!Block.Result.Misdeclared)
    Block.Result.Misdeclared = &Held;
}

void Meetings::holdAlgorithm(const Meeting &Held, const Column &Present) {
  Wait First;
  Block.forEachThread(Present, [&](unsigned Thread, Presence There) {
    if (!First.At)
      First = {&Held, Thread, There};
  });
  checkReuse(Held, First);
  if (Held.Declared->HasBarrier)
    holdBarrier(Held, Present);
  else
    Block.Order.presumeBarrier();
  checkThreads(Held, Present);
  LastAlgorithm = First;
  AlgorithmEnd = Block.Order.now();
  Block.Result.ProvesSharedMemory = Block.Result.ProvesMeetings = false;
}

void Meetings::checkMask(const Meeting &Held, const Column &Present,
                         unsigned Thread, uint32_t Mask) {
  Presence There = presenceOf(Present[Thread]);
  unsigned End =
      std::min<unsigned>(firstOfWarp(Thread) + WarpSize, Block.Threads);
  bool IsWhole = Mask == UINT32_MAX && End % WarpSize == 0;
  for (unsigned Other = firstOfWarp(Thread); Other < End; ++Other) {
    Presence Theirs = presenceOf(Present[Other]);
    const Lane &TheirMask = Block.Values.of(Held.Mask)[Other];
    if (!namesThread(Mask, Other)) {
      if (Theirs == Absent || !TheirMask.is(Mask))
        continue;
      Block.Result.ProvesMeetings = false;
      if (Block.Open.isUniform(Theirs))
        report(ForeignMask{&Held, Other, Mask});
      continue;
    }
    if (Theirs == Absent)
      miss(Other, {&Held, Thread, There});
    else
      Block.Result.ProvesMeetings &= Theirs == There && TheirMask.is(Mask);
    IsWhole &= Theirs == There;
  }
  if (Held.What == Meeting::WarpBarrier)
    Block.Result.ProvesSharedMemory &= IsWhole && There == Certain;
}

Lane Meetings::shuffled(const Meeting &Held, const Column &Present,
                        unsigned Thread, std::optional<uint32_t> Mask) {
  const Lane &From = Block.Values.of(Held.From)[Thread];
  if (!From.isKnown() || From.Number < 0 || From.Number >= WarpSize) {
    Block.Result.ProvesMeetings = false;
    return From.obscured();
  }
  unsigned Other = firstOfWarp(Thread) + From.Number;
  if (Other >= Block.Threads || presenceOf(Present[Other]) == Absent ||
      (Mask && !namesThread(*Mask, Other))) {
    Block.Result.ProvesMeetings = false;
    return Block.undefined(AbsentLane{&Held, Thread, Other});
  }
  const Lane &Given = Block.Values.of(Held.Given)[Other];
  Block.noteExchange(Given);
  return Given;
}

/// What those of the \p Count threads from \p First on that take part get.
Lane Meetings::combined(const Meeting &Held, const Column &Present,
                        unsigned First, unsigned Count,
                        std::optional<uint32_t> Mask) {
  const Column &Given = Block.Values.of(Held.Given);
  Lane All = Lane::known(static_cast<int64_t>(Block.Order.now()));
  Lane Votes = Lane::known(0);
  for (unsigned Thread = First; Thread < std::min(First + Count, Block.Threads);
       ++Thread) {
    Presence There = presenceOf(Present[Thread]);
    if (There == Absent || (Mask && !namesThread(*Mask, Thread)))
      continue;
    Block.noteExchange(Given[Thread]);
    All = blend(All, Given[Thread], Block.Flow);
    if (!Given[Thread].isKnown() || !Block.Open.isUniform(There))
      Votes = {};
    else if (Given[Thread].Number)
      Votes.Number |= int64_t(1) << Thread % WarpSize;
  }
  if (Held.What != Meeting::Ballot)
    return Held.isInWarp() && !Mask ? All.obscured() : All;
  // Code picks one lane by the bits of a ballot.
  return Votes.isKnown() && Mask ? Votes : All.obscured();
}

/// Notes what the part of \p Thread in \p Held asks of the block's shape.
void Meetings::noteShape(const Meeting &Held, unsigned Thread, Presence There,
                         std::optional<uint32_t> Mask) {
  if (Held.What == Meeting::Matrix && Block.Open.isUniform(There) &&
      firstOfWarp(Thread) + WarpSize > Block.Threads)
    Block.Result.Misdeclared = &Held;
  if (Mask != UINT32_MAX || Block.Result.AcrossWarp)
    return;
  // A shuffle with a full mask may still keep to half a warp.
  if (Held.What == Meeting::Ballot ||
      (Held.From && Thread % WarpSize == 0 &&
       Block.Values.of(Held.From)[Thread].is(WarpSize / 2)))
    Block.Result.AcrossWarp = &Held;
}

void Meetings::holdInWarp(const Meeting &Held, const Column &Present) {
  const Column Unknown;
  const Column &Masks = Held.Mask ? Block.Values.of(Held.Mask) : Unknown;
  // Those that exchange values order nothing.
  bool Orders = !Held.Result;
  if (Orders)
    Block.Order.tick();

  Column Results;
  MutableArrayRef<Lane> Lanes = Results.spread(Block.Threads);
  std::optional<unsigned> Previous;
  Block.forEachThread(Present, [&](unsigned Thread, Presence There) {
    std::optional<uint32_t> Mask;
    if (Masks[Thread].isKnown())
      Mask = static_cast<uint32_t>(Masks[Thread].Number);
    Block.Result.ProvesMeetings &= Mask && !Block.Open.isObscure(There);
    Block.Result.ProvesSharedMemory &= Mask || !Orders;
    arrive(Held, Thread, There, Mask);
    noteShape(Held, Thread, There, Mask);

    // What holds for a whole group is worked out for its first lane.
    bool StartsGroup = !Previous || !Ordering::shareWarp(*Previous, Thread) ||
                       !Masks[*Previous].isSameAs(Masks[Thread]);
    if (Mask && StartsGroup)
      checkMask(Held, Present, Thread, *Mask);
    if (Orders)
      Block.Order.attendInWarp(Thread);
    else if (Held.What == Meeting::Shuffle)
      Lanes[Thread] = shuffled(Held, Present, Thread, Mask);
    else if (StartsGroup)
      Lanes[Thread] =
          combined(Held, Present, firstOfWarp(Thread), WarpSize, Mask);
    else
      Lanes[Thread] = Lanes[*Previous];
    Previous = Thread;
  });
  if (Held.Result)
    Block.Values.define(Held.Result, Results, Present);
}

void Meetings::hold(const Meeting &Held, const Column &Present) {
  if (Held.isInWarp())
    holdInWarp(Held, Present);
  else if (Held.What == Meeting::BlockBarrier)
    holdBarrier(Held, Present);
  else if (Held.What == Meeting::Algorithm)
    holdAlgorithm(Held, Present);
  else
    holdUnknown(Present);
}

} // namespace clang::cuda_launch
