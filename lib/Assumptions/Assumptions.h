//===- Assumptions.h - What is taken for granted about a program ----------===//
//
// Everything that the checks believe without a proof. docs/assumptions.md is
// made from the comments below by scripts/list_assumptions.py, so write them
// for users: a title, the reason, and an example of two lines. A rule that has
// no constant names the function that applies it.
//
// A title that begins "Stand-in:" marks a guess at code that is out of sight.
// Such a rule goes once the analysis can see that code.
//
//===----------------------------------------------------------------------===//

#ifndef CUDA_LAUNCH_ASSUMPTIONS_ASSUMPTIONS_H
#define CUDA_LAUNCH_ASSUMPTIONS_ASSUMPTIONS_H

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringRef.h"
#include <array>
#include <cstdint>

namespace clang::cuda_launch::assumed {

//===----------------------------------------------------------------------===//
// The runs that count
//===----------------------------------------------------------------------===//

// # A size is at least 1
// Almost every launcher misbehaves for a negative size, and its callers know
// better. Only the checks for an empty grid or block also try 0.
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

// # The GPU has 132 multiprocessors
// A grid that is sized by the device needs a number before it can be judged,
// and this is that of an H100. A proof holds for any number.
//
//     k<<<4 * properties.multiProcessorCount, 256>>>(a, n);
//     // a warning is about 528 blocks
inline constexpr int Multiprocessors = 132;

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

// # A bound of 2^30 or more only protects a type
// Such a test says that a value fits an `int`, not that the author has data of
// that size in mind.
//
//     assert(rows < INT_MAX);
//     k<<<dim3(1, rows), 256>>>();  // not reported for rows = 65536
inline constexpr int64_t LeastTypeBound = int64_t(1) << 30;

// # A size that is rounded down into the grid is a whole multiple
// Code that divides without rounding up counts on its callers for that, and on
// more than one block. A constant, or a size that the program reads for itself,
// gets no such credit.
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
inline bool mayUseMemory(llvm::StringRef Ptx) { return Ptx.contains('['); }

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
// Code that is out of sight
//===----------------------------------------------------------------------===//

// # Stand-in: an accessor that is named for a size returns an input
// Its body may round or clamp, so any other call's result is unknown. The names
// are size, numel, length, count, elements, rows, cols, width and height, also
// after "n", "num_" or a C library's prefix. An object whose constructor was
// given numbers has no free size.
//
//     k<<<(m.rows() + 255) / 256, 256>>>(m.data());
//     // a warning may say "with m.rows() = 1000"
inline bool namesSize(llvm::StringRef Accessor) {
  if (!Accessor.consume_front("num_") && Accessor != "numel")
    Accessor.consume_front("n");
  return llvm::is_contained({"size", "numel", "length", "count", "elements",
                             "rows", "cols", "width", "height"},
                            Accessor);
}

// # Stand-in: a grid helper covers the count that it is given
// Whatever it returns, it either has the blocks that this takes or misses data.
// So the kernel is judged under the least such grid.
//
//     k<<<divUp(n, 256), 256>>>(a);  // divUp is defined in another file
//     // judged as (n + 255) / 256 blocks
// Applied by: withLeastGrid

// # Stand-in: callers keep unrelated parameters in step
// A parameter that does not go into the grid or the block may be tied to them
// in ways that only the callers show.
//
//     void run(float *a, int blocks, int n) { k<<<blocks, 256>>>(a, n); }
//     // not blamed for n > 256 * blocks
// Applied by: isTiedToLaunch

// # Stand-in: a call that returns nothing may be an assertion
// If it is given a condition, or is made on one side of a branch, it may end
// the program. No warning rests on getting past it.
//
//     require(n % 256 == 0);  // defined in another file
//     k<<<(n + 255) / 256, 256>>>(a);
// Applied by: mayBeAssertion

// # Stand-in: code that is handed host memory may register it
// It could call `cudaHostRegister`. That counts anywhere in the launcher, also
// after the launch, since the launcher may run again.
//
//     prepare(samples);  // defined in another file
//     k<<<blocks, 256>>>(samples);  // not reported as a host pointer
// Applied by: mayRegister

// # Stand-in: code that is handed a kernel may set its attributes
// It could call `cudaFuncSetAttribute` with any amount.
//
//     configure(k);  // defined in another file
//     k<<<blocks, 256, 64 * 1024>>>(a);  // not reported
// Applied by: addUnseenOptIns

// # Stand-in: a destructor may free memory and change what it points to
// Destructors are not run, so what they could do is forgotten.
//
//     { Restore guard(&threads); threads = 4096; }
//     k<<<1, threads>>>();  // threads is unknown here
// Applied by: leaveScope

// # Stand-in: a file with main holds all the callers of its functions
// So does a file for its static functions and its templates. Where all callers
// are in sight and each is fine, the launcher is not blamed for other inputs.
//
//     void add(float *a, int n) { k<<<n / 256, 256>>>(a); }
//     int main() { add(a, 1024); }  // taken to be the only call
// Applied by: seesAllCallers

// # Stand-in: a global is an input, unless main has only just begun
// Another file may have set it. It keeps its initial value if the file never
// changes it and nothing suggests that other files can.
//
//     int threads = 256;  // also declared in a header
//     void run() { k<<<1, threads>>>(); }  // threads may be anything
// Applied by: initialContents

// # Stand-in: code under __CUDA_ARCH__ may do anything
// A file is parsed for the host only, so a function is followed up to the first
// statement that a target could see differently.
//
//     #if __CUDA_ARCH__ >= 800
//     // what follows is unknown
// Applied by: firstArchDependence

} // namespace clang::cuda_launch::assumed

#endif // CUDA_LAUNCH_ASSUMPTIONS_ASSUMPTIONS_H
