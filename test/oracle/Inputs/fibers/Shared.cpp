//===- Shared.cpp - Shared memory that notices races ----------------------===//

#include "Runtime.h"
#include <assert.h>
#include <vector>

namespace {

struct Access {
  Moment When;
  /// What is written. For a read, what it would get if no race went its way.
  Datum Data;
  bool IsAtomic = false;
};

/// An element's accesses since the block's last barrier.
struct History {
  Datum Initial;
  std::vector<Access> Reads, Writes;
};

// Each array starts a slot, so that an overrun lands in no other.
constexpr unsigned Slots = 32, SlotSize = 4096;
Value Cells[Slots * SlotSize];
History Histories[Slots * SlotSize];
std::vector<History *> Touched;

struct Array {
  int Declaration;
  unsigned Elements;
};
std::vector<Array> Arrays;

History &historyOf(const Value *Cell) {
  unsigned Index = Cell - Cells, Slot = Index / SlotSize;
  if (Slot >= Arrays.size() || Index % SlotSize >= Arrays[Slot].Elements)
    Seen |= Overrun;
  History &Past = Histories[Index];
  if (Past.Reads.empty() && Past.Writes.empty()) {
    Past.Initial = Cell->Held;
    Touched.push_back(&Past);
  }
  return Past;
}

bool isSame(const Access &A, const Access &B) {
  return !A.IsAtomic && !B.IsAtomic && A.Data.Bits == B.Data.Bits;
}

void write(Value *To, Datum Stored, bool IsAtomic) {
  History &Past = historyOf(To);
  Access Write{now(), Stored, IsAtomic};
  for (const Access &Read : Past.Reads)
    if (!hasHappened(Read.When))
      Seen |= isSame(Read, Write) ? HarmlessRace : Race;
  for (const Access &Other : Past.Writes)
    if (!(IsAtomic && Other.IsAtomic) && !isSame(Other, Write) &&
        !hasHappened(Other.When))
      Seen |= Race;
  Past.Writes.push_back(Write);
  To->Held = Stored;
}

} // namespace

bool isShared(const Value *Address) {
  return Address >= Cells && Address < Cells + Slots * SlotSize;
}

Datum loadShared(const Value *From) {
  History &Past = historyOf(From);
  Access Read{now(), Past.Initial};
  for (const Access &Write : Past.Writes)
    if (hasHappened(Write.When))
      Read.Data = Write.Data;
  for (const Access &Write : Past.Writes)
    if (!hasHappened(Write.When))
      Seen |= isSame(Read, Write) ? HarmlessRace : Race;
  Past.Reads.push_back(Read);
  return From->Held;
}

void storeShared(Value *To, Datum Stored) { write(To, Stored, false); }

void atomicAdd(Value *To, Value Added) {
  assert(isShared(To));
  write(To, (Value(To->Held) + Added).Held, true);
}

void settleShared() {
  for (History *Past : Touched) {
    Past->Reads.clear();
    Past->Writes.clear();
  }
  Touched.clear();
}

Value *staticShared(int Declaration, unsigned Elements) {
  for (unsigned Slot = 0; Slot < Arrays.size(); ++Slot)
    if (Arrays[Slot].Declaration == Declaration)
      return Cells + Slot * SlotSize;
  assert(Arrays.size() < Slots && Elements <= SlotSize / 2);
  unsigned Start = Arrays.size() * SlotSize;
  Arrays.push_back({Declaration, Elements});
  // No two hold the same rubbish, or their copies would be equal stores.
  for (unsigned Index = Start; Index < Start + Elements; ++Index)
    Cells[Index].Held = {(Index + 1) * 2654435761U, Unwritten};
  return Cells + Start;
}

Value *dynamicShared() { return Cells; }

void resetShared(unsigned DynamicElements) {
  settleShared();
  Arrays.clear();
  staticShared(-1, DynamicElements);
}
