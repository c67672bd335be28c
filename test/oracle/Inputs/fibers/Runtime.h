//===- Runtime.h - What the scheduler and the memory ask of each other ----===//

#ifndef CUDA_LAUNCH_TEST_ORACLE_FIBERS_RUNTIME_H
#define CUDA_LAUNCH_TEST_ORACLE_FIBERS_RUNTIME_H

#include "Cuda.h"

/// The faults of the program that is being run.
extern unsigned Seen;

/// A point in a thread's run since the block's last barrier.
struct Moment {
  unsigned Thread;
  unsigned Time;
};
Moment now();
/// Whether it is ordered before what the running thread does now.
bool hasHappened(Moment Earlier);

/// Leaves all of shared memory unwritten.
void resetShared(unsigned DynamicElements);
/// Orders all accesses so far before all that follow.
void settleShared();
Datum loadShared(const Value *From);
void storeShared(Value *To, Datum Stored);
bool isShared(const Value *Address);

#endif // CUDA_LAUNCH_TEST_ORACLE_FIBERS_RUNTIME_H
