//===- Threads.cpp - Runs a block's threads from barrier to barrier -------===//

#include "Runtime.h"
#include <assert.h>
#include <setjmp.h>
#include <ucontext.h>
#include <vector>

dim3 threadIdx, blockIdx, blockDim, gridDim;

namespace {

constexpr unsigned MaxThreads = 256, WarpSize = 32;

enum State { Ready, Exited, AtBarrier, AtSyncWarp, AtShuffle };

struct Thread {
  State Is = Ready;
  /// The barrier that it waits at.
  int Site = 0;
  const void *Caller = nullptr;
  std::vector<unsigned> Trips;
  /// The lanes that it waits for, and what it shuffles.
  unsigned Mask = 0, Source = 0;
  Datum Given, Taken;
  /// For each lane of its warp, the time up to which that is ordered before it.
  unsigned Clock[WarpSize] = {};
};

/// Contexts only make the stacks. Switching is by _longjmp, which needs no
/// system call.
struct Fiber {
  jmp_buf Start, Paused;
  bool HasStarted;
  alignas(16) char Stack[32 << 10];
};

std::vector<Thread> Threads;
Fiber Fibers[MaxThreads];
jmp_buf Scheduler;
unsigned Running;

struct {
  Kernel *Function;
  Value *Out;
  const Value *In;
  int N;
} Launch;

void pause(State Why) {
  Threads[Running].Is = Why;
  if (!_setjmp(Fibers[Running].Paused))
    _longjmp(Scheduler, 1);
}

void fiberMain() {
  if (!_setjmp(Fibers[Running].Start))
    _longjmp(Scheduler, 1);
  Launch.Function(Launch.Out, Launch.In, Launch.N);
  pause(Exited);
}

void makeFibers() {
  static ucontext_t Context;
  for (Running = 0; Running < MaxThreads; ++Running) {
    getcontext(&Context);
    Context.uc_stack = {};
    Context.uc_stack.ss_sp = Fibers[Running].Stack;
    Context.uc_stack.ss_size = sizeof(Fiber::Stack);
    makecontext(&Context, fiberMain, 0);
    if (!_setjmp(Scheduler))
      setcontext(&Context);
  }
}

void resume() {
  Fiber &Resumed = Fibers[Running];
  threadIdx = {Running % blockDim.x, Running / blockDim.x};
  if (_setjmp(Scheduler))
    return;
  if (Resumed.HasStarted)
    _longjmp(Resumed.Paused, 1);
  Resumed.HasStarted = true;
  _longjmp(Resumed.Start, 1);
}

/// Lets the lanes that a thread waits for go on, if all have come or exited.
/// They need not be at one call in the source.
bool releaseLanes(unsigned Waiter) {
  const State Call = Threads[Waiter].Is;
  const unsigned Mask = Threads[Waiter].Mask, First = Waiter & -WarpSize;
  std::vector<Thread *> Named;
  for (unsigned Id = First; Id < First + WarpSize && Id < Threads.size(); ++Id)
    if (Mask >> (Id - First) & 1)
      Named.push_back(&Threads[Id]);
  for (const Thread *Lane : Named)
    if (Lane->Is != Exited && (Lane->Is != Call || Lane->Mask != Mask))
      return false;

  unsigned Joined[WarpSize] = {};
  for (const Thread *Lane : Named)
    for (unsigned Of = 0; Of < WarpSize; ++Of)
      if (Lane->Clock[Of] > Joined[Of])
        Joined[Of] = Lane->Clock[Of];
  for (Thread *Lane : Named) {
    if (Lane->Is == Exited)
      continue;
    Lane->Is = Ready;
    if (Call == AtShuffle) {
      unsigned From = First + Lane->Source;
      bool IsThere = (Mask >> Lane->Source & 1) && From < Threads.size() &&
                     Threads[From].Is != Exited;
      Lane->Taken = IsThere ? Threads[From].Given : Datum{~From, AbsentLane};
      continue;
    }
    for (unsigned Of = 0; Of < WarpSize; ++Of)
      Lane->Clock[Of] = Joined[Of];
    ++Lane->Clock[Lane - &Threads[First]];
  }
  return true;
}

/// When no lane can go on otherwise. Returns whether any thread does now.
bool releaseBlock() {
  for (const Thread &Waiter : Threads)
    if (Waiter.Is != Exited && Waiter.Is != AtBarrier) {
      Seen |= Deadlock;
      return false;
    }
  const Thread *First = nullptr;
  for (Thread &Waiter : Threads) {
    if (Waiter.Is == Exited)
      continue;
    First = First ? First : &Waiter;
    if (Waiter.Site != First->Site || Waiter.Caller != First->Caller)
      Seen |= Divergence;
    else if (Waiter.Trips != First->Trips)
      Seen |= Skew;
    Waiter.Is = Ready;
  }
  settleShared();
  return First;
}

void runBlock() {
  Threads.assign(blockDim.x * blockDim.y, {});
  for (unsigned Id = 0; Id < Threads.size(); ++Id) {
    Threads[Id].Clock[Id % WarpSize] = 1;
    Fibers[Id].HasStarted = false;
  }
  // What follows one of these is undefined.
  while (!(Seen & (Divergence | Deadlock | OwnMask))) {
    for (Running = 0; Running < Threads.size(); ++Running)
      if (Threads[Running].Is == Ready)
        resume();
    bool GoesOn = false;
    for (unsigned Id = 0; Id < Threads.size(); ++Id)
      if (Threads[Id].Is == AtSyncWarp || Threads[Id].Is == AtShuffle)
        GoesOn |= releaseLanes(Id);
    if (Seen & OwnMask || (!GoesOn && !releaseBlock()))
      return;
  }
}

unsigned lane() { return Running % WarpSize; }

void waitForLanes(State Call, unsigned Mask) {
  if (!(Mask >> lane() & 1))
    Seen |= OwnMask;
  Threads[Running].Mask = Mask;
  pause(Call);
}

Value shuffle(unsigned Mask, Value Given, unsigned Source) {
  Thread &Self = Threads[Running];
  Self.Given = Given.Held;
  // A lane whose source is beyond the warp keeps its own value.
  Self.Source = Source < WarpSize ? Source : lane();
  waitForLanes(AtShuffle, Mask);
  return Self.Taken;
}

} // namespace

Moment now() { return {Running, Threads[Running].Clock[lane()]}; }

bool hasHappened(Moment Earlier) {
  return Earlier.Thread / WarpSize == Running / WarpSize &&
         Earlier.Time <= Threads[Running].Clock[Earlier.Thread % WarpSize];
}

Loop::Loop() { Threads[Running].Trips.push_back(0); }
Loop::~Loop() { Threads[Running].Trips.pop_back(); }
void Loop::nextTrip() { ++Threads[Running].Trips.back(); }

void syncBlock(int Site, const void *Caller) {
  Threads[Running].Site = Site;
  Threads[Running].Caller = Caller;
  pause(AtBarrier);
}

void __syncwarp(unsigned Mask) { waitForLanes(AtSyncWarp, Mask); }

Value __shfl_sync(unsigned Mask, Value Given, unsigned Lane) {
  return shuffle(Mask, Given, Lane % WarpSize);
}
Value __shfl_up_sync(unsigned Mask, Value Given, unsigned Delta) {
  return shuffle(Mask, Given, lane() - Delta);
}
Value __shfl_down_sync(unsigned Mask, Value Given, unsigned Delta) {
  return shuffle(Mask, Given, lane() + Delta);
}
Value __shfl_xor_sync(unsigned Mask, Value Given, unsigned Flipped) {
  return shuffle(Mask, Given, lane() ^ Flipped);
}

void launch(Kernel *Launched, Value *Out, const Value *In, int N, dim3 Grid,
            dim3 Block, unsigned long SharedBytes) {
  assert(Block.x * Block.y <= MaxThreads && Grid.y == 1);
  if (!Launch.Function)
    makeFibers();
  Launch = {Launched, Out, In, N};
  gridDim = Grid;
  blockDim = Block;
  for (blockIdx = {0, 0}; blockIdx.x < Grid.x; ++blockIdx.x) {
    resetShared(SharedBytes / sizeof(Value));
    runBlock();
  }
}
