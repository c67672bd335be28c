//===- cpu.h - Runs every thread of a launch, and watches what it does ----===//

#ifndef CUDA_LAUNCH_TEST_ORACLE_CPU_H
#define CUDA_LAUNCH_TEST_ORACLE_CPU_H

#include <map>
#include <math.h>
#include <set>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <string>

#define __global__
#define __host__
#define __device__
#define assert(Condition)                                                      \
  if (!(Condition))                                                            \
  throw Excluded()
#define abort() throw Aborted()

struct Excluded {};
struct Aborted {};

/// What has happened in this run.
static struct Observations {
  std::set<std::string> Faults;
  int LastError = 0;
  /// Whether a launch is to fail, to show what becomes of its error.
  bool RejectsAll = false;
  bool WasRejected = false;
  size_t SharedLimit = 48 * 1024;
  size_t SharedBytes = 0;
  int Allocations = 0;
  /// For each element that a __restrict__ parameter reaches, those that read it
  /// and those that write it.
  std::map<std::pair<int, long>, std::set<int>> Users, Writers;
} Seen;

inline void see(bool Happens, const char *Fault) {
  if (Happens)
    Seen.Faults.insert(Fault);
}

struct dim3 {
  dim3(unsigned X = 1, unsigned Y = 1, unsigned Z = 1) : x(X), y(Y), z(Z) {}
  unsigned x, y, z;
};
static dim3 threadIdx, blockIdx, blockDim, gridDim;

template <typename A, typename B> auto min(A X, B Y) { return X < Y ? X : Y; }

// What the text's operators and intrinsics are replaced with.

template <typename A, typename B> auto times(A X, B Y) {
  decltype(X * Y) Product;
  see(__builtin_mul_overflow(X, Y, &Product), "wrap");
  return Product;
}
inline unsigned comma(unsigned, unsigned Last) {
  see(true, "comma");
  return Last;
}
inline int __reduce_add_sync(unsigned, int) {
  see(true, "feature");
  return 0;
}

constexpr long MaxElements = 1 << 22;
/// How often each element has been written.
static unsigned Writes[MaxElements];

/// Stands for a float *.
struct Buffer {
  struct Element {
    const Buffer &In;
    long Index;

    operator float() const { return 0; }
    void operator=(float) const {
      if (In.Parameter)
        Seen.Writers[{In.Allocation, Index}].insert(In.Parameter);
      // An item counts as reached even if the allocation stops short of it.
      if (In.IsData && Index >= 0 && Index < MaxElements)
        ++Writes[Index];
    }
    void operator=(const Element &) const { *this = 0; }
    void operator+=(float) const { *this = 0; }
  };

  Element operator[](long Index) const {
    Index += Offset;
    see(Index < 0 || Index >= Size, Overrun);
    see(IsOnHost, "host");
    if (Parameter)
      Seen.Users[{Allocation, Index}].insert(Parameter);
    return {*this, Index};
  }
  Buffer operator+(long Elements) const {
    Buffer Moved = *this;
    Moved.Offset += Elements;
    return Moved;
  }

  long Size = 0;
  const char *Overrun = "overrun";
  bool IsData = true;
  long Offset = 0;
  int Allocation = 0;
  bool IsOnHost = false;
  /// Not zero if it is reached through a __restrict__ parameter.
  int Parameter = 0;
};

template <int Which> struct Restricted : Buffer {
  Restricted(Buffer Given) : Buffer(Given) { Parameter = Which; }
};

inline Buffer localArray(long Size) { return {Size, "overrun", false}; }
inline Buffer sharedArray(long Size = Seen.SharedBytes / sizeof(float)) {
  return {Size, "shared", false};
}

inline int cudaMalloc(Buffer *Allocated, size_t Bytes) {
  *Allocated = {static_cast<long>(Bytes / sizeof(float))};
  Allocated->Allocation = ++Seen.Allocations;
  return 0;
}
#define cudaMallocManaged cudaMalloc
inline Buffer hostMemory(size_t Bytes) {
  Buffer Allocated;
  cudaMalloc(&Allocated, Bytes);
  Allocated.IsOnHost = true;
  return Allocated;
}
inline int cudaHostRegister(Buffer &Registered, size_t, int) {
  Registered.IsOnHost = false;
  return 0;
}

using cudaError_t = int;
constexpr int cudaSuccess = 0;
constexpr int cudaFuncAttributeMaxDynamicSharedMemorySize = 0;
/// That of sm_75.
constexpr size_t MaxSharedBytes = 64 * 1024;

inline int cudaDeviceSynchronize() { return 0; }
inline const char *cudaGetErrorString(int) { return ""; }
inline int cudaGetLastError() {
  int Error = Seen.LastError;
  Seen.LastError = 0;
  return Error;
}
template <typename Kernel> int cudaFuncSetAttribute(Kernel, int, size_t Bytes) {
  if (Bytes > MaxSharedBytes)
    return Seen.LastError = 1;
  Seen.SharedLimit = Bytes;
  return 0;
}

template <typename Fn> void forEach(dim3 &Index, dim3 Size, Fn Run) {
  for (Index.z = 0; Index.z < Size.z; ++Index.z)
    for (Index.y = 0; Index.y < Size.y; ++Index.y)
      for (Index.x = 0; Index.x < Size.x; ++Index.x)
        Run();
}

template <typename Fn>
void launch(Fn Thread, unsigned Cluster, dim3 Grid, dim3 Block,
            size_t SharedBytes = 0) {
  size_t Before = Seen.Faults.size();
  see(Block.x * Block.y * Block.z - 1 >= 1024 || Block.z > 64, "block");
  see(Grid.x - 1 >= 0x7fffffff || Grid.y - 1 >= 65535 || Grid.z - 1 >= 65535,
      "grid");
  see(SharedBytes > Seen.SharedLimit, "shared");
  // The target has no clusters.
  see(Cluster > 1, "cluster");
  if (Seen.RejectsAll || Seen.Faults.size() > Before) {
    Seen.LastError = Seen.WasRejected = true;
    return;
  }
  gridDim = Grid;
  blockDim = Block;
  Seen.SharedBytes = SharedBytes;
  forEach(blockIdx, Grid, [&] { forEach(threadIdx, Block, Thread); });
  for (const auto &[Element, Writers] : Seen.Writers)
    see(Seen.Users[Element].size() > 1, "alias");
}

struct Decimal {
  explicit Decimal(long Value) { snprintf(Text, sizeof(Text), "%ld", Value); }
  char Text[24];
};

struct Call {
  /// Returns 0 unless it reports a failure.
  int (*Run)(long W, long H, long D, Buffer Memory);
  /// The elements from one item to the next.
  long Spacing;
};

/// Whether the call reports a failure, in either way.
inline bool reports(const Call &C, long W, long H, long D) {
  try {
    return C.Run(W, H, D, {W * H * D * C.Spacing});
  } catch (Aborted) {
    return true;
  }
}

/// For each line "call width height depth" of the input, prints a digest of
/// what was written, whether a failure was reported, and the faults.
inline int runCalls(const Call *Calls) {
  // Room for the surplus threads of a padded launch.
  constexpr long Padding = 1 << 14;
  for (long Which, W, H, D; scanf("%ld%ld%ld%ld", &Which, &W, &H, &D) == 4;) {
    const Call &C = Calls[Which];
    long Size = W * H * D * C.Spacing;
    if (Size + Padding > MaxElements)
      return 1;
    memset(Writes, 0, (Size + Padding) * sizeof(*Writes));
    try {
      Seen = {};
      Seen.RejectsAll = true;
      bool LosesError = !reports(C, W, H, D) && Seen.WasRejected;
      Seen = {};
      bool Reports = reports(C, W, H, D);
      see(LosesError, "lost");
      for (long Index = 0; Index < Size; Index += C.Spacing) {
        see(Writes[Index] == 0 && !Seen.WasRejected && !Reports, "gap");
        see(Writes[Index] > 1, "repeat");
      }
      unsigned long Digest = 0;
      for (long Index = 0; Index < Size + Padding; ++Index)
        Digest = Digest * 1000003 + Writes[Index];
      printf("%lx %d", Digest, Reports);
      for (const std::string &Fault : Seen.Faults)
        printf(" %s", Fault.c_str());
    } catch (Excluded) {
      printf("0 0");
    }
    puts("");
  }
  return 0;
}

#endif // CUDA_LAUNCH_TEST_ORACLE_CPU_H
