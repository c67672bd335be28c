//===- Cuda.h - What a program sees of CUDA when its threads are fibers ---===//
//
// It includes nothing, so that a file of many programs compiles quickly.
//
//===----------------------------------------------------------------------===//

#ifndef CUDA_LAUNCH_TEST_ORACLE_FIBERS_CUDA_H
#define CUDA_LAUNCH_TEST_ORACLE_FIBERS_CUDA_H

/// What a run can show. fibers.py describes each.
enum Fault : unsigned {
  Race = 1 << 0,
  Unwritten = 1 << 1,
  HarmlessRace = 1 << 2,
  Divergence = 1 << 3,
  Deadlock = 1 << 4,
  OwnMask = 1 << 5,
  AbsentLane = 1 << 6,
  Skew = 1 << 7,
  Overrun = 1 << 8,
};

struct Datum {
  unsigned Bits = 0;
  /// The faults that it is if it reaches global memory.
  unsigned Taint = 0;
};

struct Value;
Datum load(const Value *From);
void store(Value *To, Datum Stored);
/// The bits, for a branch or an index.
unsigned inspect(Datum Inspected);

/// Stands for every type of data. Its address tells which memory it is in.
struct Value {
  Value(unsigned Bits = 0) : Held{Bits} {}
  Value(Datum Given) : Held(Given) {}
  Value(const Value &Other) : Held(load(&Other)) {}
  void operator=(Value Other) { store(this, Other.Held); }
  void operator+=(Value Other) { *this = *this + Other; }
  explicit operator int() const { return inspect(load(this)); }

  friend Value operator+(Value A, Value B) {
    return Datum{A.Held.Bits + B.Held.Bits, A.Held.Taint | B.Held.Taint};
  }
  friend bool operator>(Value A, unsigned B) { return inspect(A.Held) > B; }
  friend bool operator<(Value A, unsigned B) { return inspect(A.Held) < B; }

  Datum Held;
};

void atomicAdd(Value *To, Value Added);
Value *dynamicShared();
Value *staticShared(int Declaration, unsigned Elements);
template <typename Array> Array &sharedArray(int Declaration) {
  return *reinterpret_cast<Array *>(
      staticShared(Declaration, sizeof(Array) / sizeof(Value)));
}

struct dim3 {
  dim3(unsigned X = 1, unsigned Y = 1) : x(X), y(Y) {}
  unsigned x, y;
};
extern dim3 threadIdx, blockIdx, blockDim, gridDim;

/// Counts the trips of a loop, while it lives.
struct Loop {
  Loop();
  ~Loop();
  void nextTrip();
};

void syncBlock(int Site, const void *Caller);
void __syncwarp(unsigned Mask = ~0U);
Value __shfl_sync(unsigned Mask, Value Given, unsigned Lane);
Value __shfl_up_sync(unsigned Mask, Value Given, unsigned Delta);
Value __shfl_down_sync(unsigned Mask, Value Given, unsigned Delta);
Value __shfl_xor_sync(unsigned Mask, Value Given, unsigned Flipped);

/// The memory comes filled with the run's data.
int cudaMallocManaged(Value **Allocated, unsigned long Bytes);
using Kernel = void(Value *Out, const Value *In, int N);
void launch(Kernel *Launched, Value *Out, const Value *In, int N, dim3 Grid,
            dim3 Block, unsigned long SharedBytes = 0);

/// Prints a line for each: a digest of what it wrote, and its faults.
int runPrograms(void (*const *Programs)(), int Count);

#define __global__
#define __device__
// The caller tells a helper's barrier from itself at another call. That is
// enough while helpers call no helpers, and nothing is inlined.
#define __syncthreads() syncBlock(__COUNTER__, __builtin_return_address(0))

#endif // CUDA_LAUNCH_TEST_ORACLE_FIBERS_CUDA_H
