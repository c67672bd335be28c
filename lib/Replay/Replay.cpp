//===- Replay.cpp - Runs a script for all the threads of one block --------===//

#include "Replay/Replay.h"
#include "Replay/GlobalTraffic.h"
#include "Replay/Meetings.h"
#include "Replay/SharedCells.h"
#include "llvm/ADT/Sequence.h"

namespace clang::cuda_launch {

static constexpr uint64_t MaxReplayWork = 6'000'000;
/// Beyond this much work for each thread a loop is cut short, once it has gone
/// round often enough for one iteration to race with the next. One in which the
/// threads work apart has less to show.
static constexpr uint64_t WorkOfSharedLoop = 2'000;
static constexpr uint64_t WorkOfPrivateLoop = 150;
static constexpr unsigned LeastTrips = 2;
static constexpr uint64_t WorkPerTrip = 16;
/// A smaller block may do as much in all.
static constexpr unsigned LeastThreads = 256;
/// How often threads go round if it is the data that says they do.
static constexpr unsigned MaxTripsOnData = 3;

namespace {

class Replayer {
public:
  Replayer(const ScriptIndex &Script, const BlockRun &Run)
      : Block(Script, Run), Script(Script), Result(Block.Result) {}

  ReplayResult run();

private:
  bool goesOn();
  void runSteps(unsigned Begin, unsigned End);
  void runStep(const ScriptStep &Step);
  void transfer(const Transfer &Made, const Column &Present);
  void halt(const Halt &Stop, const Column &Present);
  void addBarrier(const Boundary &Before);
  uint64_t allowanceFor(const ScriptIndex::LoopSteps &Loop) const;
  bool goesOnByData(const Column &Before, const Column &After) const;
  void runLoop(const ScriptIndex::LoopSteps &Loop);
  void carry(const ScriptIndex::LoopSteps &Loop, Term Carried::*Which,
             const Column &Present);
  void cut(const ScriptIndex::LoopSteps &Loop, bool IsByData);
  void obscure(const ScriptIndex::LoopSteps &Loop, const Column &Unsure);

  BlockState Block;
  const ScriptIndex &Script;
  ReplayResult &Result;
  SharedCells Shared{Block};
  GlobalTraffic Global{Block};
  Meetings Met{Block};
  /// What stands for the barriers that the run adds.
  const Meeting Added{Meeting::BlockBarrier, nullptr, nullptr, nullptr};
  bool HasHalted = false;
};

} // namespace

bool Replayer::goesOn() {
  HasHalted |= Result.Work > MaxReplayWork;
  return !HasHalted && Result.IsSensible && !Block.IsAbandoned &&
         (!Block.Run.IsForProof || Result.ProvesSharedMemory ||
          Result.ProvesMeetings);
}

void Replayer::transfer(const Transfer &Made, const Column &Present) {
  const Object *Target = Made.Address.Target;
  if (Target->isShared())
    return Shared.transfer(Made, Present);
  Result.ProvesSharedMemory &= !Script.isUntraced(Target);
  if (!Made.writes())
    return Global.load(Made, Present);
  if (Script.isUntraced(Target))
    Shared.clobber(nullptr);
  Global.store(Made, Present);
}

/// A thread that traps only for some data is taken not to.
void Replayer::halt(const Halt &Stop, const Column &Present) {
  HasHalted |= !Stop.Aborts;
  Block.forEachThread(Present, [&](unsigned, Presence There) {
    Result.IsSensible &= !Stop.Aborts || There != Certain;
  });
}

void Replayer::addBarrier(const Boundary &Before) {
  const Column &Present = Block.Values.presenceAt(Before.Reached);
  if (isDeserted(Present))
    return;
  for (unsigned Thread = 0; Thread < Block.Threads; ++Thread)
    Result.SplitsAtAddedBarrier |=
        presenceOf(Present[Thread]) == Absent ||
        !Block.Open.isUniform(presenceOf(Present[Thread]));
  Met.hold(Added, Present);
}

void Replayer::runStep(const ScriptStep &Step) {
  auto IfReached = [&](const Path *Reached, auto Take) {
    if (const Column &Present = Block.Values.presenceAt(Reached);
        !isDeserted(Present))
      Take(Present);
  };
  if (const auto *Made = Step.as<Transfer>()) {
    IfReached(Made->Reached,
              [&](const Column &Present) { transfer(*Made, Present); });
  } else if (const auto *Held = Step.as<Meeting>()) {
    IfReached(Held->Reached,
              [&](const Column &Present) { Met.hold(*Held, Present); });
  } else if (const auto *Stop = Step.as<Halt>()) {
    IfReached(Stop->Reached,
              [&](const Column &Present) { halt(*Stop, Present); });
  } else if (const auto *Handed = Step.as<Escape>()) {
    const Object *Target = Handed->Target;
    if (Target && Script.isUntraced(Target))
      Target = nullptr;
    if (!Target || Target->isShared())
      IfReached(Handed->Reached,
                [&](const Column &) { Shared.clobber(Target); });
  } else if (const auto *Before = Step.as<Boundary>()) {
    if (llvm::is_contained(Block.Run.AddedBarriers, Before->Next))
      addBarrier(*Before);
  }
}

void Replayer::runSteps(unsigned Begin, unsigned End) {
  for (unsigned Position = Begin; Position < End && goesOn(); ++Position) {
    const ScriptStep &Step = *Script.steps()[Position];
    ++Result.Work;
    if (Step.as<LoopStart>()) {
      runLoop(Script.loopAt(Position));
      Position = Script.loopAt(Position).End;
    } else {
      runStep(Step);
    }
  }
}

void Replayer::carry(const ScriptIndex::LoopSteps &Loop, Term Carried::*Which,
                     const Column &Present) {
  // One may be computed from another's old value.
  SmallVector<Column, 4> Values;
  for (const Carried *Value : Loop.Values)
    Values.push_back(Block.Values.of(Value->*Which));
  for (auto [Value, New] : llvm::zip(Loop.Values, Values))
    Block.Values.define(Value->Symbol, New, Present);
}

/// Stands in for the iterations that are not run. If it \p IsByData that
/// threads would go on, there is also data for which they do not.
void Replayer::cut(const ScriptIndex::LoopSteps &Loop, bool IsByData) {
  if (!Loop.UsesSharedMemory && !Loop.Meets)
    return;
  Result.IsWhole = Result.ProvesSharedMemory = false;
  Result.ProvesMeetings &= !Loop.Meets;
  if (Loop.WritesSharedMemory)
    Shared.clobber(nullptr);
  if (Loop.Meets && !IsByData)
    Block.Order.presumeBarrier();
}

/// For the threads of which it is \p Unsure in which iteration they left.
void Replayer::obscure(const ScriptIndex::LoopSteps &Loop,
                       const Column &Unsure) {
  for (Term Symbol : Loop.Defined) {
    Column Values = Block.Values.of(Symbol);
    // Data stays data, though a proof could not tell for which threads it is
    // still the same.
    for (Lane &Entry : Values.spread(Values.isUniform() ? 1 : Block.Threads))
      Entry = Entry.How == Knowledge::Data && !Block.Run.IsForProof
                  ? blend(Entry, Lane::known(Symbol->id()), Block.Flow)
                  : Entry.obscured();
    Block.Values.define(Symbol, Values, Unsure);
  }
}

uint64_t Replayer::allowanceFor(const ScriptIndex::LoopSteps &Loop) const {
  uint64_t Threads = std::max(Block.Threads, LeastThreads);
  if (!Loop.UsesSharedMemory && !Loop.Meets)
    return Threads * WorkOfPrivateLoop;
  return Block.Run.IsTrial ? MaxReplayWork : Threads * WorkOfSharedLoop;
}

/// Whether each thread that goes round again has had to pass another test of
/// data.
bool Replayer::goesOnByData(const Column &Before, const Column &After) const {
  unsigned Count = Before.isUniform() && After.isUniform() ? 1 : Block.Threads;
  return llvm::all_of(llvm::seq(Count), [&](unsigned Thread) {
    Presence There = presenceOf(After[Thread]);
    return There == Absent || There != presenceOf(Before[Thread]);
  });
}

void Replayer::runLoop(const ScriptIndex::LoopSteps &Loop) {
  const Path *Inside = Script.steps()[Loop.Start]->as<LoopStart>()->Inside;
  const Path *Continues = Script.steps()[Loop.End]->as<LoopEnd>()->Continues;
  const Column Entering = Block.Values.presenceAt(Inside->Previous);
  if (isDeserted(Entering))
    return;
  if (Loop.Waits)
    Met.holdUnknown(Entering);

  const uint64_t WorkLimit = Result.Work + allowanceFor(Loop);
  Column Looping = Entering;
  Column Unsure = Lane::known(Absent);
  unsigned TripsOnData = 0;
  carry(Loop, &Carried::First, Looping);
  for (unsigned Trips = 1; goesOn(); ++Trips) {
    Block.Values.setLooping(Inside, &Looping);
    Block.Values.forget(Loop);
    Result.Work += WorkPerTrip;
    runSteps(Loop.Start + 1, Loop.End);
    if (!Continues || !goesOn())
      break;
    const Column &Going = Block.Values.presenceAt(Continues);
    if (isDeserted(Going))
      break;

    bool IsByData = goesOnByData(Looping, Going);
    bool IsCut = (Trips >= LeastTrips && Result.Work > WorkLimit) ||
                 (IsByData && ++TripsOnData == MaxTripsOnData);
    Looping = Going;
    if (IsCut || IsByData || !Looping.isUniform())
      Block.forEachThread(Looping, [&](unsigned Thread, Presence There) {
        if (IsCut || There != presenceOf(Entering[Thread]))
          Unsure.spread(Block.Threads)[Thread] = Lane::known(Certain);
      });
    carry(Loop, &Carried::Next, Looping);
    if (IsCut) {
      cut(Loop, IsByData);
      break;
    }
  }
  if (!isDeserted(Unsure))
    obscure(Loop, Unsure);
  Block.Values.setLooping(Inside, nullptr);
  Block.Values.forget(Loop);
}

ReplayResult Replayer::run() {
  runSteps(0, Script.steps().size());
  if (!goesOn())
    Result.IsWhole = Result.ProvesSharedMemory = Result.ProvesMeetings = false;
  if (!Result.IsSensible || Block.IsAbandoned) {
    Result.Shared.reset();
    Result.Meetings.reset();
    Result.Misdeclared = Result.AcrossWarp = nullptr;
  }
  if (Shared.isRaceDoubtful())
    Result.Shared.reset();
  // Nothing is defined about threads that have missed each other.
  if (Result.Meetings &&
      !std::holds_alternative<AbsentLane>(*Result.Meetings)) {
    Result.Shared.reset();
    Result.ProvesSharedMemory = false;
  }
  if (Block.Run.TracesFlow && Result.IsWhole)
    Result.Flow = Global.traceFlow();
  return std::move(Result);
}

ReplayResult replay(const ScriptIndex &Script, const BlockRun &Run) {
  return Replayer(Script, Run).run();
}

} // namespace clang::cuda_launch
