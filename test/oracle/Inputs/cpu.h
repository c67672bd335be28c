//===- cpu.h - Runs every thread of a launch, and watches its buffers -----===//

#ifndef CUDA_LAUNCH_TEST_ORACLE_CPU_H
#define CUDA_LAUNCH_TEST_ORACLE_CPU_H

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define __global__
#define __host__
#define __device__
#define assert(Condition)                                                      \
  if (!(Condition))                                                            \
  return puts("excluded")

struct dim3 {
  dim3(unsigned X = 1, unsigned Y = 1, unsigned Z = 1) : x(X), y(Y), z(Z) {}
  unsigned x, y, z;
};
static dim3 threadIdx, blockIdx, blockDim, gridDim;

template <typename A, typename B> auto min(A X, B Y) { return X < Y ? X : Y; }

/// What has happened in this run.
static struct {
  bool Overrun, BadBlock, BadGrid;
} Seen;

constexpr long MaxElements = 1 << 22;
/// How often each element has been written.
static unsigned Writes[MaxElements];

/// Stands for a float *.
struct Buffer {
  struct Element {
    unsigned *Count;
    operator float() const { return 0; }
    void operator=(float) const { ++*Count; }
    void operator+=(float) const { ++*Count; }
  };

  Element operator[](long Index) const {
    static unsigned Outside;
    Index += Offset;
    Seen.Overrun |= Index < 0 || Index >= Size;
    // An item counts as reached even if the allocation stops short of it.
    return {Index >= 0 && Index < MaxElements ? &Writes[Index] : &Outside};
  }
  Buffer operator+(long Elements) const { return {Size, Offset + Elements}; }

  long Size = 0;
  long Offset = 0;
};

inline void cudaMalloc(Buffer *Allocated, size_t Bytes) {
  Allocated->Size = Bytes / sizeof(float);
  if (Allocated->Size > MaxElements)
    abort();
}
inline int cudaGetLastError() { return 0; }

template <typename Fn> void forEach(dim3 &Index, dim3 Size, Fn Run) {
  for (Index.z = 0; Index.z < Size.z; ++Index.z)
    for (Index.y = 0; Index.y < Size.y; ++Index.y)
      for (Index.x = 0; Index.x < Size.x; ++Index.x)
        Run();
}

template <typename Fn> void launch(dim3 Grid, dim3 Block, Fn Thread) {
  Seen.BadBlock = Block.x * Block.y * Block.z - 1 >= 1024 || Block.z > 64;
  Seen.BadGrid =
      Grid.x - 1 >= 0x7fffffff || Grid.y - 1 >= 65535 || Grid.z - 1 >= 65535;
  gridDim = Grid;
  blockDim = Block;
  if (!Seen.BadBlock && !Seen.BadGrid)
    forEach(blockIdx, Grid, [&] { forEach(threadIdx, Block, Thread); });
}

struct Decimal {
  explicit Decimal(long Value) { snprintf(Text, sizeof(Text), "%ld", Value); }
  char Text[24];
};

struct Pair {
  /// Returns 0 unless an assertion excludes the sizes.
  int (*Run)(long W, long H, long D, Buffer Memory);
  /// The elements from one item to the next.
  long Spacing;
};

/// For each line "pair width height depth" of the input, prints what happened.
inline int runPairs(const Pair *Pairs) {
  for (long Which, W, H, D; scanf("%ld%ld%ld%ld", &Which, &W, &H, &D) == 4;) {
    const Pair &P = Pairs[Which];
    long Size = W * H * D * P.Spacing;
    if (Size > MaxElements)
      abort();
    Seen = {};
    memset(Writes, 0, Size * sizeof(*Writes));
    if (P.Run(W, H, D, {Size}))
      continue;
    bool Gap = false;
    bool Repeat = false;
    for (long Index = 0; Index < Size; Index += P.Spacing) {
      Gap |= Writes[Index] == 0 && !Seen.BadBlock && !Seen.BadGrid;
      Repeat |= Writes[Index] > 1;
    }
    printf("%s%s%s%s%s\n", Seen.Overrun ? "overrun " : "", Gap ? "gap " : "",
           Repeat ? "repeat " : "", Seen.BadBlock ? "block " : "",
           Seen.BadGrid ? "grid " : "");
  }
  return 0;
}

#endif // CUDA_LAUNCH_TEST_ORACLE_CPU_H
