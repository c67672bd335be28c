//===- Assumptions.h - What is taken for granted about a program ----------===//
//
// Everything that the checks believe without a proof. docs/assumptions.md is
// made from the comments below by scripts/list_assumptions.py, so write them
// for users: a title, the reason, and an example of two lines. A rule that has
// no constant names the function that applies it.
//
//===----------------------------------------------------------------------===//

#ifndef CUDA_LAUNCH_ASSUMPTIONS_ASSUMPTIONS_H
#define CUDA_LAUNCH_ASSUMPTIONS_ASSUMPTIONS_H

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringRef.h"
#include <array>
#include <cstdint>
#include <string>

namespace clang::cuda_launch::assumed {

//===----------------------------------------------------------------------===//
// The runs that count
//===----------------------------------------------------------------------===//

// # A size is at least 1
// Almost every launcher misbehaves for a negative size, and its callers know
// better. A launch for no items is rejected, which seldom matters. `CudaStrict`
// reports it where a test such as `n >= 0` lets zero in.
//
//     void scale(float *a, int n) { k<<<(n + 255) / 256, 256>>>(a, n); }
//     // never blamed for what n = -1 would do
inline constexpr int LeastSize = 1;

// # No arithmetic overflows
// For a large enough input all code wraps around. Only `index-overflow`, and a
// size that is cut short on its way into the grid, look at such runs.
//
//     k<<<(n + 255) / 256, 256>>>(a, n);
//     // never blamed for n = 2147483647, where n + 255 wraps
// Applied by: buildQuery

// # Calls of the CUDA runtime succeed
// What a program does after a failed call is not about its launches.
// `cudaFuncSetAttribute` may fail, because programs try it and fall back.
//
//     cudaMalloc(&a, n * sizeof(float));
//     // from here on, a has n floats
// Applied by: success

// # A block size that nothing fixes is a usual one
// Code is written for the block sizes that people use, so a reduction that
// needs a power of two is not at fault for a block of 3. One side of a block
// with several axes is smaller.
//
//     void sum(float *a, int threads) { reduce<<<1, threads>>>(a); }
//     // tried with 64, 128 and 256 threads; as one side, with 4, 8 and 16
inline constexpr std::array UsualBlocks = {64, 128, 256};
inline constexpr std::array UsualBlockSides = {4, 8, 16};

// # A block size that is chosen at run time may be 128
// The runtime's suggestion depends on the kernel's registers, which the source
// does not show. The same number serves for an input that one launch has as its
// block and another divides its grid by.
//
//     cudaOccupancyMaxPotentialBlockSize(&grid, &block, k);
//     // a fault counts if it shows with block = 128
inline constexpr int ChosenBlock = 128;

// # A block is run with round sizes
// To find races and the like, the threads of a block are run with numbers for
// the sizes that nothing in sight fixes. Kernels count on whole tiles without
// saying so, so these are round. A size that takes a thread beyond its shared
// memory or into an assertion is not one that the kernel is meant for. A
// missing or misplaced barrier must show with two sizes, and any other fault
// with all.
//
//     void run(int n) { k<<<n / 256, 256>>>(a, n); }
//     // run with n = 1024, and then with smaller and larger ones
inline constexpr std::array RoundSizes = {1024, 256, 64, 16, 4, 3840};

// # A size that the launcher adapts to may be odd
// Whoever rounds a grid up, or caps a block, expects any number of items. So
// does a kernel that tests a thread's index against a size, but that counts
// only for its barriers. If each thread takes several items, it is the threads
// that are odd in number.
//
//     k<<<(n + 255) / 256, 256>>>(a, n);
//     // also run with n = 75
inline constexpr int OddSize = 75;

// # What a kernel reads from memory may be anything
// A test of such data may go either way, two elements may differ, and an index
// may be zero. But of two threads that race, at most one depends on data of its
// own, since the data may single out one thread.
//
//     if (in[i] > limit) found = 1;
//     // races with another thread's read of found
// Applied by: areCompatible

// # Without a target, registers are counted for sm_80
// How many a kernel uses differs between targets, and `--registers` needs one
// to ask nvcc about. Every supported toolkit builds for this one.
//
//     k<<<blocks, 1024>>>(a);
//     // reported if k uses more than 64 on sm_80
inline constexpr unsigned TargetForRegisters = 80;

// # The GPU has 132 multiprocessors
// A grid that is sized by the device needs a number before it can be judged,
// and this is that of an H100. A proof holds for any number.
//
//     k<<<4 * properties.multiProcessorCount, 256>>>(a, n);
//     // a warning is about 528 blocks
inline constexpr int Multiprocessors = 132;

// # A warp is 32 threads wide
// Portable code takes the width as a parameter or a field. That is told by its
// name, or by a kernel that counts 32 threads to a row of the block.
//
//     void run(int warpSize) { sumRows<<<rows, dim3(warpSize, 4)>>>(a); }
//     // tried only with warpSize = 32
inline bool namesWarpWidth(llvm::StringRef Input) {
  std::string Letters = Input.lower();
  llvm::erase_if(Letters, [](char C) { return C < 'a' || C > 'z'; });
  return llvm::any_of(std::array{"warpsize", "warpwidth", "wavesize",
                                 "wavefrontsize", "threadsperwarp",
                                 "lanesperwarp"},
                      [&](const char *Word) {
                        return llvm::StringRef(Letters).ends_with(Word);
                      });
}

// # A launch has no more than 288 GiB
// That is all the memory of the largest GPU. What a launch is given, and what
// its threads are meant to touch, has to fit.
//
//     diagonal[i] = square[i * side + i];
//     // not reported for side = 2^32
inline constexpr int64_t LargestMemory = int64_t(288) << 30;

// # sqrt, log2 and pow of constants are known to a thousandth
// That is enough to round them to a size. A result that is closer than this to
// a whole number, without being one, is unknown.
//
//     int side = ceil(sqrt(1000));
//     // side is 32
inline constexpr int64_t RealPrecision = 1024;

// # No surface is wider or higher than 2^24
// Its rows and planes are laid out that far apart, so that a write's
// coordinates make one address.
//
//     surf2Dwrite(value, surface, x * 4, y);
//     // a surplus thread is reported as for a buffer
inline constexpr int64_t SurfaceSpacing = 1 << 24;

// # Pitched rows are rounded up to 512 bytes
// That is what current devices do.
//
//     cudaMallocPitch(&image, &pitch, 1000, rows);
//     // pitch is 1024
inline constexpr int PitchAlignment = 512;

//===----------------------------------------------------------------------===//
// The inputs that code expects
//===----------------------------------------------------------------------===//

// # Code expects the values that it names or tests for
// Any launcher fails for some input, so a limit is held against it only for a
// constant, a value that it compares with, or a range that it asserts or tests
// at both ends. `CudaStrict` reports the rest too.
//
//     assert(threads <= 2048);
//     k<<<1, threads>>>();  // reported, since 2048 is expected
// Applied by: findBoundedTerms

// # A stated size says how large an input gets
// `CudaSizes` makes every size up to its bound an expected one, but only for
// the limits of a launch and for 32-bit arithmetic. It does not say that odd or
// tiny sizes occur.
//
//     k<<<dim3(hidden / 256, tokens), 256>>>(a);  // tokens, hidden <= 100000
//     // reported for tokens = 65536, and not for hidden = 1
// Applied by: expectingStatedSizes

// # A bound of 2^30 or more only protects a type
// Such a test says that a value fits an `int`, not that the author has data of
// that size in mind. Neither does a grid that is capped at `INT_MAX`.
//
//     assert(rows < INT_MAX);
//     k<<<dim3(1, rows), 256>>>();  // not reported for rows = 65536
inline constexpr int64_t LeastTypeBound = int64_t(1) << 30;

// # A size that is rounded down into the grid is a whole multiple
// Code that divides without rounding up counts on its callers for that, and on
// more than one block. A constant, or a size that the program reads for itself,
// gets no such credit. This is for the other checks: whether the rounding
// itself misses data is for `grid-coverage`, which tries any size.
//
//     void add(float *a, int n) { k<<<n / 256, 256>>>(a); }
//     // tried with n = 512, 768 and so on
inline constexpr int LeastWholeBlocks = 2;

// # An assertion holds, even where NDEBUG removes it
// It is still the author's contract. Its text is all that is left, so no
// warning rests on a variable that a switched-off macro names, if the macro
// compares something or has "assert" or "check" in it.
//
//     assert(n % 256 == 0);
//     k<<<(n + 255) / 256, 256>>>(a);  // no guard is asked for
inline bool namesAssertion(llvm::StringRef Word) {
  return Word.contains_insensitive("assert") ||
         Word.contains_insensitive("check");
}

//===----------------------------------------------------------------------===//
// What a launcher may ask of its callers
//===----------------------------------------------------------------------===//

// # Lucky callers do not excuse a launcher that contradicts itself
// A guard that is off by one, a count that the kernel is given and ignores, or
// a grid for other blocks than those launched is reported whatever the callers
// pass. Whole tiles and padded buffers are for the callers to keep.
//
//     void run(float *a, int n) { scale<<<(n + 127) / 128, 64>>>(a, n); }
//     int main() { run(a, 50); }  // reported, although 50 items are covered
// Applied by: isMeantToGuard, isContradiction

// # Callers keep unrelated parameters in step
// A parameter that does not go into the grid or the block may be tied to them
// in ways that only the callers show.
//
//     void run(float *a, int blocks, int n) { k<<<blocks, 256>>>(a, n); }
//     // not blamed for n > 256 * blocks
// Applied by: isTiedToLaunch

// # Callers keep separate inputs in step
// A count and a capacity may always agree. So an input that an allocation does
// not depend on is tried only at its most harmless, unless the code shows that
// it expects more.
//
//     cudaMalloc(&a, rows * 4); fill<<<rows, 1>>>(a, stride);
//     // a[blockIdx.x * stride] is tried only with stride = 1
inline constexpr int HarmlessInput = 1;

// # Callers make each part of shared memory long enough
// An input may say where one part ends and the next begins. If an access that
// nothing ties to that input reaches the next part, the sizes do not fit.
//
//     int *table = memory, *sums = memory + entries;
//     sums[i] = table[item / 32]; // no race for item = 32 * entries
// Applied by: outgrowsItsPart

// # Callers pass tensors that fit together
// Nothing says that one tensor is smaller than another, or that a tensor has
// more axes than the code names. So a tensor's size counts only where the
// launch is computed from it, or a check equates the two. An axis that the code
// does name is not there to have one element, and is also tried with two. So is
// a factor by which a grid's items exceed an allocation, or a guard's the
// grid's.
//
//     copy<<<blocks, 256>>>(out.data_ptr<T>(), in.data_ptr<T>(), in.numel());
//     // never tried with an 'out' that is smaller than 'in'
inline constexpr int HarmlessExtent = 2;

// # A tensor is contiguous unless its strides are asked for
// Code that walks along `data_ptr` counts on that. An accessor hides the
// strides, so any layout serves for it.
//
//     scale<<<blocks, 256>>>(x.data_ptr<float>(), x.numel());
//     // x has room for just x.numel() elements
// Applied by: pointerTo

// # A loop over a tensor in tiles may count on whole ones
// Models are built with round sizes. So an extent that only bounds a kernel's
// loop is tried as a multiple of any usual tile, unless the code expects more.
//
//     for (int k = 0; k < n; k += 16) sum += a[row * n + k + threadIdx.x];
//     // never tried with n = 300
inline constexpr int LargestTile = 256;

// # A size that only an allocation uses is enough
// Nothing relates it to the launch, so callers are taken to choose it well.
//
//     cudaMalloc(&a, capacity); fill<<<n, 1>>>(a);
//     // not reported for capacity < n
// Applied by: isAllocationInSight

// # Callers answer for an offset that they pass
// An access is reported only if it is also outside its allocation with the
// offset at zero.
//
//     void run(int start) { fill<<<4, 256>>>(a1024, start); }
//     // a[start + i] is not reported for start = 1
// Applied by: ignoreCallersOffsets

// # Callers answer for a grid that they hand in
// A function that only passes a grid on cannot be blamed for its size, even
// under CudaStrict.
//
//     void run(dim3 grid) { scale<<<grid, 256>>>(a); }
//     // not reported for grid.y = 65536
// Applied by: thresholdFor

// # A block that callers choose may always be square
// Then it does not matter which of its sides scales an index.
//
//     int y = blockIdx.y * blockDim.x + threadIdx.y;
//     // not reported if the block is a parameter
// Applied by: isBlockChosenByCallers

// # If one caller pads a buffer, all do
// The launcher is then taken to have padding as part of its contract.
//
//     cudaMalloc(&a, 1024 * sizeof(float)); run(a, 1000);
//     // the kernel that run() launches needs no guard
// Applied by: isPaddedByCallers

// # A kernel without a count is given whole tiles
// Where each block works on a fixed tile, and the kernel tests no position,
// callers are most likely bound to pass a multiple. Only CudaStrict reports it.
//
//     transformTile<<<(n + 1023) / 1024, 256>>>(a);
//     // not reported for n = 1000
// Applied by: mayCountOnWholeTiles

// # A buffer whose allocation was not followed may be padded
// That holds for one from a global, a container or a function out of sight, if
// the kernel is given no count. Only CudaStrict reports it.
//
//     fill<<<(n + 255) / 256, 256>>>(buffers["x"]);
//     // not reported, though fill() has no guard
// Applied by: mayBePaddedOutOfSight

// # A row with a pitch of its own may be padded
// So surplus threads may read past its last item, if the allocation is out of
// sight. Only CudaStrict reports it.
//
//     sum += in[row * pitch + column];
//     if (column < width) out[column] = sum; // the read is not reported
// Applied by: mayReadPaddingOfRow

// # A kernel that fills padding has padded buffers
// It has tested for the surplus threads, and chosen to let them store.
//
//     out[i] = i < n ? in[i] : 0;
//     // not reported
// Applied by: fillsPadding

// # A grid of n / d + 1 may be for n + 1 items
// That is also how n + 1 is rounded up, so the buffer may have one more
// element.
//
//     if (i <= n) edges[i] = 0;
//     // not reported under <<<n / 256 + 1, 256>>>
// Applied by: mayHaveOneMoreItem

// # Some buffers have an element for each thread
// An access without a guard is taken to be to such a buffer if the kernel has a
// stride loop, or tests one variable and indexes by another.
//
//     for (int i = tid; i < n; i += stride) sum += in[i];
//     partial[tid] = sum; // not reported
// Applied by: isPerThreadBuffer

// # There is a random state for each thread
// Such a buffer is sized by the launch, and not by the data.
//
//     __global__ void seed(curandState *states, int n)
//     // states[i] needs no guard
// Applied by: isPerThreadBuffer

//===----------------------------------------------------------------------===//
// What the text suggests
//===----------------------------------------------------------------------===//

// # A global that is declared "managed" or "unified" is reachable
// Clang drops `__managed__` from the syntax tree, so the words ahead of the
// name decide. Any macro of the project's there may hide it too.
//
//     __managed__ float table[64];
//     k<<<1, 64>>>(table);  // not a host pointer
inline bool saysManaged(llvm::StringRef Word) {
  return Word.contains_insensitive("managed") ||
         Word.contains_insensitive("unified");
}

// # A library's struct with a field y is a vector
// `float4`, `int2` and their like are told by that, and have as many lanes as
// fields.
//
//     if (i < n / 4) ((float4 *)out)[i] = ((float4 *)in)[i];
//     // reported if nothing handles the last n % 4 items
// Applied by: lanesOf

// # Inline PTX does what its words suggest
// It is not parsed. With "id" in it, it may read the thread's position; with
// "sync" or "bar", it may wait for other threads; with "[", it may use memory.
//
//     asm("mov.u32 %0, %%ctaid.y;" : "=r"(row));
//     // the kernel is not blamed for ignoring blockIdx.y
inline bool mayReadPosition(llvm::StringRef Ptx) { return Ptx.contains("id"); }
inline bool mayWaitForOthers(llvm::StringRef Ptx) {
  return Ptx.contains("sync") || Ptx.contains("bar");
}
inline bool mayOrderBlock(llvm::StringRef Ptx) {
  return llvm::any_of(std::array{"bar", "fence", "acquire", "release", "atom"},
                      [&](const char *Word) { return Ptx.contains(Word); });
}
inline bool mayUseMemory(llvm::StringRef Ptx) { return Ptx.contains('['); }

//===----------------------------------------------------------------------===//
// Blocks, grids, clusters and shared memory
//===----------------------------------------------------------------------===//

// # Without a target, a device limit is that of an A100
// A block that is sized by the threads of a whole multiprocessor is too large
// on all but a few GPUs. If the build names no GPU, a common one shows the
// fault.
//
//     scale<<<1, props.maxThreadsPerMultiProcessor>>>(a);
//     // reported with the 2048 threads of sm_80
inline constexpr unsigned UsualTarget = 80;

// # Code that asks for the GPU's version will run on later GPUs
// Embedded PTX also runs on GPUs that are newer than the targets, so a branch
// for one of those must keep to its limits.
//
//     if (props.major >= 9) scale<<<1, 2048>>>(a);
//     // reported, even in a build for sm_80
// Applied by: laterTargets

// # A kernel with a stride loop is meant for any number of items
// The loop copes with any size, so a grid that rounds down to nothing for a
// small one is a mistake.
//
//     strideOver<<<n / 256, 256>>>(a, n);
//     // reported for n = 1
// Applied by: findTooFewItems

// # Callers do not know how many items fit a block
// If the launcher works that out from another size, they cannot be expected to
// pass a multiple of it.
//
//     scale<<<rows / (1024 / columns), 1024>>>(a);
//     // reported for too few rows
// Applied by: isHowManyFit

// # A count that is shared out among blocks may be more than one holds
// The grid and the kernel both expect several blocks, so the count is too large
// to be the block.
//
//     scale<<<(n + 127) / 128, n>>>(a, n);
//     // reported for n = 1025
// Applied by: isCountGivenAsBlock

// # Code that caps one of y and z expects the other to be long too
// The two have the same limit, and the author has met it.
//
//     fill<<<dim3(1, width, min(height, 65535)), 256>>>(a);
//     // reported for width = 65536
// Applied by: capOfTwin

// # A size that nothing bounds may be as much as 4
// So an axis of the grid that is a size which the code expects, times another,
// must have room for that.
//
//     assert(length <= 32768);
//     attend<<<dim3(1, heads * length), 256>>>(a);  // reported for heads = 2
inline constexpr int SmallFactor = 4;

// # No input fills two billion blocks
// Every grid that is computed from a 64-bit size could pass the limit on x.
// Even CudaStrict reports that only if the code shows that it expects such a
// size.
//
//     void run(size_t n) { scale<<<n / 256 + 1, 256>>>(a, n); }
//     // not reported
inline constexpr int64_t UnreachableBlocks = INT32_MAX;

// # A grid that is rounded up may be any number of blocks
// Whoever rounds up expects any input, so nothing makes the grid a multiple of
// the cluster.
//
//     inClustersOfTwo<<<(n + 255) / 256, 256>>>(a, n);
//     // reported for n = 1
// Applied by: findUnevenGrid

// # A test of an opt-in keeps the launch from running without it
// The code has thought of a GPU that refuses the request.
//
//     if (cudaFuncSetAttribute(tiled, attribute, bytes) == cudaSuccess)
//       tiled<<<1, 256, bytes>>>(); // not reported
// Applied by: testsOptInStatus

// # A shared array that is never read takes no memory
// The compiler drops it, so it does not count towards the limit.
//
//     __shared__ float unused[16384];
//     unused[threadIdx.x] = 0; // not reported
// Applied by: staticSharedBytes

//===----------------------------------------------------------------------===//
// Accesses beyond the data
//===----------------------------------------------------------------------===//

// # Data is not tiny
// Code may count on some least size, as the last steps of a warp's reduction
// do.
//
//     cudaMalloc(&a, n * sizeof(float)); sumOfWarp<<<1, 32>>>(a);
//     // tried only with n >= 64
inline constexpr int LeastAllocatedSize = 64;

// # A test of the block tells which inputs are expected
// Where the code fixes the size of the block, any inputs that give that size
// may occur.
//
//     if (c / h == 64) tiled<<<1, c / h>>>(a);
//     // a shared array of 32 is reported, whatever c and h are
// Applied by: onlySizesBlock

// # Code that loads vectors has a whole number of them
// Callers of such a kernel are usually bound to pass a multiple. It is reported
// only if the code shows a size that does not divide.
//
//     if (4 * i < n) sum += ((float4 *)a)[i];
//     // not reported for n = 5, unless a caller passes that
// Applied by: expectWholeVectors

// # A branch for the surplus threads shows that they are meant to run
// The buffer is then taken to be padded.
//
//     if (i >= n) out[i] = 0;
//     // not reported, unless the allocation is in sight
// Applied by: selectsSurplusThreads

// # A guard with the extent of another axis, or a multiple, is a slip
// Any other bound may be that of a second array, which the same threads serve.
//
//     if (x < height) out[y * width + x] = 0;
//     // reported if the grid has width along x, and nothing tests that
// Applied by: isMistakenExtent

// # A row that is found by division is below the number of rows
// Under a grid for rows * columns items, "<=" lets one more row in.
//
//     int row = i / columns;
//     if (row <= rows) out[i] = 0; // reported
// Applied by: admitsOneMoreRow

// # A column is below the length of its row
// This holds whatever the grid is, unless the columns count from 1.
//
//     if (x <= width && y < height)
//       out[y * width + x] = 0; // reported
// Applied by: findGuardPastRow

// # "if (i > n) return;" was meant to stop item n too
// Under a grid that is handed in, only the guard tells how many items there
// are. There may be n + 1 if a caller has that many, if n is named for a last
// item, or if the kernel computes with i or treats an end of the range apart.
//
//     void run(dim3 grid, float *a, int n) { clear<<<grid, 256>>>(a, n); }
//     // reported if clear() has "if (i > n) return; a[i] = 0;"
inline bool namesLastItem(llvm::StringRef Bound) {
  return llvm::any_of(
      std::array{"last", "max", "end", "stop", "final", "upper", "high", "top",
                 "degree", "order"},
      [&](const char *Word) { return Bound.contains_insensitive(Word); });
}

// # A block's own array must do for a block that is full
// A count that only guards the position in the grid may be any size.
//
//     __shared__ float tile[128];
//     if (i < n) tile[threadIdx.x] = 0; // reported under blocks of 256
// Applied by: onlyCountsBlocks

// # Running into the next row is harmless if it repeats a copy
// The surplus thread then stores what that element's own thread stores.
//
//     int i = y * width + x;
//     if (i < width * height) out[i] = in[i]; // not reported
// Applied by: runsIntoNextRow

// # A kernel that is told the count answers for its lambdas
// The finding is then placed in the kernel, and not in each lambda that it
// runs.
//
//     forEach<<<grid, 256>>>(n, [=] __device__(int i) { a[i] = 0; });
//     // a missing guard is reported in forEach
// Applied by: isKernelsFault

//===----------------------------------------------------------------------===//
// Data that no thread reaches
//===----------------------------------------------------------------------===//

// # A kernel's work is what it writes
// It need not read all of its input. Reads count only if it reduces them, or if
// the data decides what it writes.
//
//     out[i] = in[2 * i];
//     // the odd elements of in are not missed
// Applied by: findWorkAccesses

// # Code that computes a remainder takes care of it
// The items that a division leaves over are probably done elsewhere.
//
//     scale<<<n / 256, 256>>>(a);
//     finishOnHost(a, n % 256); // the launch is not reported
// Applied by: handlesRemainder

// # Whoever computes a launch from a size expects any size
// Data is missed only if the code expects that much: it computes the grid from
// the size, caps the block at it, or has a stride loop.
//
//     scale<<<1, 256>>>(a, n);       // not reported for n = 257
//     scale<<<n / 256, 256>>>(a, n); // reported
// Applied by: expectsAllAdmitted

// # Launches on one buffer expect the same sizes
// If one rounds its grid up from a count, a fixed grid is too small for it.
//
//     fill<<<(n + 255) / 256, 256>>>(a, n);
//     scale<<<3, 256>>>(a, n); // reported for n = 769
// Applied by: isRoundedUpBySibling

// # A guard with a size of the launch was meant to have the count
// It was if the grid and the buffer are both for that count, and the kernel
// never tests it.
//
//     if (i < gridDim.x) sum += in[i];
//     // reported under <<<(n + 255) / 256, 256>>>, if in has n elements
// Applied by: testsLaunchSizeForItems

// # "i <= n" is a wrong guard, and not a sign of one more item
// Only an allocation for n + 1 items shows that the launch is what is too
// small.
//
//     if (i <= n) a[i] = 0;
//     // item n is not reported as missed by a launch for n
// Applied by: isSurelyData

// # A number that leaps by more than 65,535 from thread to thread is random
// What it is compared with is a threshold, and not the size of the data.
//
//     if (i * 22695477u < threshold) kept[i] = 0;
//     // no item is reported as missed
inline constexpr int LargestStep = 65535;

// # A narrow index is not meant for more data than it can count
// The author chose the type for small data.
//
//     short i = blockIdx.x * blockDim.x + threadIdx.x;
//     // tried only where i fits
inline constexpr unsigned OrdinaryIndexBits = 32;

// # A sum that is divided may be rounded up
// There are more ways to round up than can be recognised.
//
//     scale<<<(n + pad) / 256, 256>>>(a);
//     // not reported as rounding down
// Applied by: mayHoldPadding

// # Blocks may be spaced out on purpose
// The room between them counts as data only if the grid is computed from the
// items, the index mixes axes, or the block lacks the axis.
//
//     int i = blockIdx.x * 512 + threadIdx.x;
//     // not reported under <<<4, 256>>>
// Applied by: areBlocksMeantToAdjoin

// # A test against a constant picks threads
// Only a bound that comes from a parameter tells how much data there is.
//
//     if (threadIdx.x < 64) out[threadIdx.x] = 0;
//     // not reported under a block of 32
// Applied by: isBoundedByParameter

// # Another launch may take up where one stops
// It does if it reaches the missed item, and not the first one.
//
//     scale<<<3, 256>>>(a, 1000);      // not reported
//     scale<<<1, 256>>>(a + 768, 232);
// Applied by: findContinuation

// # A launch of one block may only warm its kernel up
// It need not cover the data if a later launch of the same kernel does.
//
//     scale<<<1, 1>>>(a, 1024);   // not reported
//     scale<<<4, 256>>>(a, 1024);
// Applied by: mayWarmUp

// # A fault that has many extents also shows with small ones
// With three sizes or more, only small ones leave few enough threads to show
// that none of them reaches an item.
//
//     permute<<<n * c * h / 256, 256>>>(a, n, c, h);
//     // also tried with n, c and h at most 7
inline constexpr int SmallExtent = 7;

// # A kernel that adds up atomically must read each item once
// Reading an item twice does no harm in other kernels.
//
//     for (int i = tid; i < n; i += blockDim.x) sum += in[i];
//     atomicAdd(total, sum); // reported under several blocks
// Applied by: isSummedUp

//===----------------------------------------------------------------------===//
// Indices that overflow
//===----------------------------------------------------------------------===//

// # A 64-bit count and a 64-bit index expect more than 32 bits
// The author has shown that the data may be that large, so a product in 32 bits
// between them is a slip.
//
//     size_t i = blockIdx.x * blockDim.x + threadIdx.x;
//     // reported if the grid is computed from a size_t
// Applied by: expectsWideData

// # Code that casts a product to 64 bits expects it to need them
// So it is a slip to cast only the result, to keep the result in 32 bits, or to
// compute the same product elsewhere in the kernel without the cast.
//
//     out[row * columns] = in[(size_t)row * columns];
//     // reported
// Applied by: findWideTwin

// # An index from memory may be all that the kernel's test admits
// A kernel that tests what it has looked up expects any value that passes.
//
//     if (row = picks[i]; row < 250000) out[i] = table[row * 10000];
//     // reported for row = 249999
// Applied by: testedData

// # A 32-bit size does not come to the very end of its type
// `n + 255` overflows for some `int n` in almost every launcher. `--ceilings`
// lists that, but `CudaStrict` leaves out the last sixteenth of the type.
//
//     void run(int n) { k<<<(n + 255) / 256, 256>>>(a, n); }
//     // not reported
inline constexpr int SpareShareOfType = 16;

// # No extent of a table is in the billions
// Only a count of all the items gets that large. So a billion rows of one
// column are no ceiling.
//
//     int rows = x.size(0), columns = x.size(1);
//     // not reported, though rows * columns may be
inline constexpr int64_t LargestExtent = int64_t(1) << 30;

// # Sizes that a program fixes may grow eightfold
// Where every caller passes constants, `CudaStrict` reports 32-bit arithmetic
// only if it is that near to overflowing.
//
//     run(logits, /*rows=*/8192, /*columns=*/50257);
//     // row * columns is reported, since it has reached 411 million
inline constexpr int Growth = 8;

// # A 32-bit size next to a 64-bit one is modest
// An overflow must come from the wide count, and not from an absurd value of
// another input.
//
//     void run(size_t rows, int columns)
//     // tried with columns up to 4096
inline constexpr int LargestNarrowFactor = 4096;

// # Only sums and products in an index or a size are meant not to wrap
// What goes through a mask, a shift or a remainder may be a hash.
//
//     table[(i * 2654435761u) & mask] = 1;
//     // not reported
// Applied by: isLinear

//===----------------------------------------------------------------------===//
// Axes and swapped sizes
//===----------------------------------------------------------------------===//

// # Threads that store to their own element are meant to differ
// An axis that the kernel ignores is reported only for such a store, or for an
// update of all the items that the grid is for. It is not if an atomic
// operation hands out the work.
//
//     out[threadIdx.x] += in[threadIdx.x];
//     // reported under <<<4, 256>>>
// Applied by: findOwnWork

// # A loop whose length is data runs for some data
// So an update in it is repeated along an axis that the kernel ignores.
//
//     for (int k = 0; k < neighbours[i]; ++k) force[i] += pull(i, k);
//     // reported if several threads have the same i
// Applied by: entersLoopOverData

// # Threads that store the same value do no harm
// They are reported only if they were needed elsewhere: data is missed, or the
// grid or the buffer has an item for each of them.
//
//     out[blockIdx.x] = in[blockIdx.x];
//     // not reported under <<<rows, 32>>>
// Applied by: isRepetitionHarmful

// # A grid of whole warps, up to 1024, could be a block
// So could one that another launch uses as its block. Most signs of a swap need
// such a grid, and each is reported only if it does harm.
//
//     scale<<<256, blocks>>>(a); // may be swapped
//     scale<<<100, blocks>>>(a); // is not
// Applied by: gridSuitsBlock

// # A block that is the items divided by the grid was meant as the grid
// That is how a grid is computed from a block.
//
//     scale<<<256, (n + 255) / 256>>>(a, n);
//     // reported for an n that makes the block too large
// Applied by: isBlockDividedByGrid

// # A size on an axis that the kernel seeks in the grid was meant for it
// The kernel reads blockIdx on that axis and not threadIdx, while only the
// block has it.
//
//     fillRows<<<128, dim3(w, h)>>>(a);
//     // reported if the kernel reads blockIdx.y
// Applied by: hasAxisInWrongPlace

// # The bound on blockIdx was meant as the grid
// The kernel's loops suit a block of any size, and the block is the number of
// items that it counts by blocks.
//
//     sumRows<<<256, rows>>>(a, rows);
//     // reported if the kernel tests blockIdx.x < rows
// Applied by: isBlockCountOfBlocks

// # Shared memory is sized by the block
// If it is sized by the grid, and would fit the threads the other way round,
// the two are swapped.
//
//     reduce<<<threads, blocks, threads * sizeof(float)>>>(a);
//     // reported
// Applied by: findSharedMisfit

// # Each axis of a grid is divided by the block's same axis
// If each is divided by the other, the block's x and y are swapped.
//
//     fill<<<dim3(divUp(w, 32), divUp(h, 8)), dim3(8, 32)>>>(a, w, h);
//     // reported
// Applied by: isBlockTransposed

// # Each axis of a grid is for the extent that the kernel gives it
// If each is computed for the other, the grid's x and y are swapped.
//
//     fill<<<dim3(h / 16, w / 16), dim3(16, 16)>>>(a, w, h);
//     // reported if the kernel tests x < w and y < h
// Applied by: findSwappedGridAxes

// # A comma after a plain number was meant to separate sizes
// A left side that does something may be there for that effect.
//
//     dim3 block = (16, 16);     // reported
//     dim3 grid = (prepare(), 4); // not reported
// Applied by: isPureNumber

//===----------------------------------------------------------------------===//
// Arguments
//===----------------------------------------------------------------------===//

// # A kernel that writes to an object may have built it anew
// That gives it the device's table of virtual functions.
//
//     rebuild<<<1, 1>>>(shape);
//     measure<<<1, 1>>>(shape); // its virtual call is not reported
// Applied by: mayBeRebuilt

//===----------------------------------------------------------------------===//
// Who reads a launch's error
//===----------------------------------------------------------------------===//

// # A check under the launch's own condition runs
// Values are not followed here, so two tests of the same variable are taken to
// agree. So is a flag that records whether the launch ran, or a call succeeded.
//
//     if (n > 0) k<<<blocks, 256>>>(a, n);
//     if (n > 0) CHECK(cudaGetLastError());
// Applied by: findControls

// # A loop that checks runs at least once
// A loop over streams or devices is not meant to have none.
//
//     k<<<blocks, 256>>>(a, n);
//     for (int i = 0; i < devices; ++i) CHECK(cudaGetLastError());
// Applied by: fateOnEdge

// # A run that fails for another reason has not lost the error
// It has already reported that something is wrong. An `exit` counts as such a
// failure unless it is how `main` or the launcher ends.
//
//     k<<<blocks, 256>>>(a, n);
//     if (!file) exit(status);  // this path needs no check
// Applied by: isPlannedExit

// # Checking the end of a stream capture checks its launches
// A rejected launch invalidates the capture. Which stream it was on is not
// followed.
//
//     k<<<blocks, 256, 0, stream>>>(a, n);
//     CHECK(cudaStreamEndCapture(stream, &graph));
// Applied by: ofRuntimeCall

// # Thrust and CUB treat a pending error as their current versions do
// Their bodies are not read, so this goes by names and types. A plain copy to
// or from a `device_vector` clears the error, any other algorithm may throw it,
// and CUB's `Device*` algorithms return it.
//
//     k<<<blocks, 256>>>(a, n);
//     hostVector = deviceVector;  // a check after this comes too late
// Applied by: effectOfLibrary, effectOfThrust

// # Host threads come from std::thread, std::async, pthreads and OpenMP
// Each has its own error. An OpenMP region that may run on one thread, as with
// `if`, `single`, `master`, `task` or `num_threads(1)`, is not blamed.
//
//     std::thread worker([&] { k<<<blocks, 256>>>(a, n); });
//     CHECK(cudaGetLastError());  // does not see the worker's error
// Applied by: threadStartedBy, fateInRegion

// # An error that is assigned to "ignore" is dropped
// That is how `std::ignore` silences a compiler's warning.
//
//     k<<<blocks, 256>>>(a, n);
//     std::ignore = cudaGetLastError();  // reported
// Applied by: followArgument

// # A library function named for errors may read the error
// The bodies of libraries are not read. Outside C and the standard library, one
// with "err" or "check" in its name is given the benefit of the doubt.
//
//     k<<<blocks, 256>>>(a, n);
//     c10::cuda::c10_cuda_check_implementation(...);
inline bool namesErrorCheck(llvm::StringRef Function) {
  return Function.contains_insensitive("err") ||
         Function.contains_insensitive("check");
}

//===----------------------------------------------------------------------===//
// Fixes
//===----------------------------------------------------------------------===//

// # Some calls of the runtime may fail in a run that works
// They ask for what a program can do without. An error check that is inserted
// after one could stop that run, so it is only offered.
//
//     cudaDeviceEnablePeerAccess(1, 0);
//     scale<<<4, 256>>>(a); // the check goes on a note
// Applied by: isOptional

// # Code that tests for one failure, or retries, goes on after it
// The error is then still pending at the next launch. An error check that is
// inserted there could stop a run that works, so it is only offered.
//
//     if (cudaMalloc(&a, large) == cudaErrorMemoryAllocation) useLess();
//     scale<<<4, 256>>>(a); // the check goes on a note
// Applied by: isGotOver

// # After a failure, only the results are left undone
// An error check that returns may skip launches, calls of the runtime, printing
// and local computation. If it would skip anything else, it is only offered.
//
//     scale<<<4, 256>>>(a);
//     ++stepsDone; // a global, so the check goes on a note
// Applied by: isOnlyWork

// # A size that is only printed may change
// A fix for a size is right only if nothing but launches depends on it, and a
// line in a log does not count.
//
//     printf("%d blocks\n", blocks);
//     scale<<<blocks, 256>>>(a, n); // the division may still be rounded up
// Applied by: prints

// # A function named for unlocking must not be skipped
// No error check that returns or throws is inserted ahead of it.
//
//     scale<<<4, 256>>>(a);
//     pthread_mutex_unlock(&lock);
inline bool isNamedForUnlocking(llvm::StringRef Name) {
  return Name.contains_insensitive("unlock") || Name == "omp_unset_lock" ||
         Name == "sem_post";
}

// # A function named for releasing something should not be skipped
// An error check that would leave the function ahead of it is only offered. An
// existing check next to the launch is no precedent if it is of the call that
// acquires something.
//
//     scale<<<4, 256>>>(a);
//     fclose(file);
inline constexpr std::array ReleasingWords = {
    "free", "destroy", "close", "release", "unregister", "unmap", "endcapture"};

// # A class named for a status reports failures
// A function that returns one, or an integer, may be meant to return a failure.
// An error check that aborts there is only offered.
//
//     absl::Status run() {
//       scale<<<4, 256>>>(a);
inline bool isNamedForStatus(llvm::StringRef TypeName) {
  return TypeName.contains_insensitive("status");
}

//===----------------------------------------------------------------------===//
// Code that is out of sight
//===----------------------------------------------------------------------===//

// # A constant method gives the same while its object stays as it is
// Its value is unknown, but two calls agree.
//
//     cudaMalloc(&a, m.rows() * 4); fill<<<m.rows(), 1>>>(a);
//     // both sizes are one number
// Applied by: unreadStartOf

// # A call that returns nothing may be an assertion
// If it is given a condition, or is made on one side of a branch, it may end
// the program. No warning rests on getting past it.
//
//     require(n % 256 == 0);  // defined in no file of the project
//     k<<<(n + 255) / 256, 256>>>(a);
// Applied by: mayBeAssertion

// # Code that is handed host memory may register it
// It could call `cudaHostRegister`. That counts anywhere in the launcher, also
// after the launch, since the launcher may run again.
//
//     prepare(samples);  // defined in no file of the project
//     k<<<blocks, 256>>>(samples);  // not reported as a host pointer
// Applied by: noteRegistration

// # Code that is handed a kernel may set its attributes
// It could call `cudaFuncSetAttribute` with any amount.
//
//     configure(k);  // defined in no file of the project
//     k<<<blocks, 256, 64 * 1024>>>(a);  // not reported
// Applied by: addUnseenOptIns

// # Code that is lent a member reaches only that member
// It is not taken to work its way from there to the rest of the object, unless
// it is given a `void *`.
//
//     log(stats);  // defined in no file of the project
//     k<<<blocks, threads>>>(data);  // the other members are as they were
// Applied by: bytesLentBy

// # A local that is returned is not copied
// Compilers build it in the place of the result, where they can.
//
//     Buffer make() { Buffer b(n); return b; }
//     // the destructor of b does not run here
// Applied by: localReturnedBy

// # The project holds all the callers of its functions
// If it calls a launcher at all, those calls decide. The module, which has one
// file, takes that of a file with main, and of static functions and templates.
//
//     void add(float *a, int n) { k<<<n / 256, 256>>>(a); }
//     int main() { add(a, 1024); }  // taken to be the only call
// Applied by: judgeCallers

// # A launcher that nothing calls is like its neighbours
// If most launches of a file have their errors read in other files, a caller of
// this one would do that too.
//
//     void unused() { k<<<blocks, 256>>>(a); }
//     // not reported among wrappers whose callers all check
// Applied by: leavesErrorsToCallers

// # A name means its nearest definition
// Where several files define it, the program has the one in the same CMake
// target, or else the one that shares most folders with the user.
//
//     int threads();  // in demo/main.cu
//     // demo/sizes.cpp defines it, and not tool/sizes.cpp
// Applied by: byNearness

// # A global or a dim3 that is handed in holds what other code worked out
// So no warning rests on choosing its value, unless the launcher contradicts
// itself. A global that nothing changes keeps its initial value.
//
//     void run(dim3 grid) { k<<<grid, 256>>>(a, 4096); }
//     // not reported for a grid of one block
// Applied by: choosesGivenValue

// # The host knows which launch suits which target
// A kernel that differs between targets is reported only if its launch is
// reached whatever the host finds out about the GPU.
//
//     if (isAmpere()) wide<<<blocks, 256>>>(a);
//     // not held against the launch bounds of wide() on sm_75
// Applied by: specialize

// # Other files opt in only for kernels that they can name
// cudaFuncSetAttribute needs the address of the kernel. If no header declares
// it and this file hands it to nobody, it has no attribute that is out of
// sight.
//
//     static __global__ void tiled();
//     tiled<<<1, 256, 65536>>>(); // reported as lacking an opt-in
// Applied by: mayBeHandedOn

// # A program that registers memory may have done so already
// Memory that is older than the launcher is taken to be reachable if the file
// registers any. All host memory is, if the file asks whether the device can
// reach it.
//
//     static float table[256];
//     scale<<<1, 256>>>(table); // not reported beside cudaHostRegister
// Applied by: mayBeReachable

// # A function that no header declares has no other user
// The module in the stock clang-tidy sees one file. There, a fix takes such a
// kernel or launcher to be used only where it is defined.
//
//     __global__ void scale(float *a, int n) { a[i] = 0; }
//     // the guard is added without asking who else launches it
// Applied by: needNoOtherUser

} // namespace clang::cuda_launch::assumed

#endif // CUDA_LAUNCH_ASSUMPTIONS_ASSUMPTIONS_H
