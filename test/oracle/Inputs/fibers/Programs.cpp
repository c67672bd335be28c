//===- Programs.cpp - Runs programs on several sets of data ---------------===//

#include "Runtime.h"
#include <assert.h>
#include <stdio.h>
#include <stdlib.h>

unsigned Seen;

namespace {

constexpr unsigned MaxAllocations = 2, MaxElements = 8192;
Value Global[MaxAllocations * MaxElements];
unsigned Sizes[MaxAllocations], Allocations;

/// Conditions on data compare with this.
constexpr unsigned Threshold = 500;
unsigned DataSet;
bool DependsOnData;

/// The first set is below the threshold, the second above, and the rest mixed.
unsigned nextDatum() {
  unsigned Drawn = random() % (2 * Threshold);
  return DataSet < 2 ? Drawn % Threshold + DataSet * (Threshold + 1) : Drawn;
}

bool isGlobal(const Value *Address) {
  if (Address < Global || Address >= Global + MaxAllocations * MaxElements)
    return false;
  unsigned Index = Address - Global;
  if (Index % MaxElements >= Sizes[Index / MaxElements])
    Seen |= Overrun;
  return true;
}

} // namespace

Datum load(const Value *From) {
  return isGlobal(From) || !isShared(From) ? From->Held : loadShared(From);
}

void store(Value *To, Datum Stored) {
  if (isShared(To))
    return storeShared(To, Stored);
  if (isGlobal(To))
    Seen |= Stored.Taint;
  To->Held = Stored;
}

unsigned inspect(Datum Inspected) {
  DependsOnData = true;
  Seen |= Inspected.Taint;
  return Inspected.Bits;
}

int cudaMallocManaged(Value **Allocated, unsigned long Bytes) {
  unsigned Elements = Bytes / sizeof(Value);
  assert(Allocations < MaxAllocations && Elements <= MaxElements / 2);
  *Allocated = Global + Allocations * MaxElements;
  Sizes[Allocations++] = Elements;
  for (unsigned Index = 0; Index < Elements; ++Index)
    (*Allocated)[Index].Held = {nextDatum()};
  return 0;
}

int runPrograms(void (*const *Programs)(), int Count) {
  for (int Which = 0; Which < Count; ++Which) {
    unsigned long Digest = 0;
    Seen = 0;
    DependsOnData = false;
    // A race may need one thread to take a branch and another not to.
    for (DataSet = 0; DataSet < (DependsOnData ? 24 : 2); ++DataSet) {
      srandom(DataSet + 1);
      Allocations = 0;
      Programs[Which]();
      for (unsigned Slot = 0; Slot < Allocations; ++Slot)
        for (unsigned Index = 0; Index < Sizes[Slot]; ++Index)
          Digest =
              Digest * 1000003 + Global[Slot * MaxElements + Index].Held.Bits;
    }
    printf("%lx %u\n", Digest, Seen);
  }
  return 0;
}
