// The fix passes over a macro whose two tests exclude each other, used or not.
// RUN: %check_cuda %s %t --fix-notes
// RUN: %check_cuda %s %t --fix-notes -- -DUSED

#include <cstdio>
#include <cstdlib>

#define EXPECT(holds) if (!(holds)) abort()
#define CHECK(call) do { cudaError_t e = (call); if (e != cudaSuccess) { EXPECT(e); } } while (0)

__global__ void work() {}

void run() {
#ifdef USED
  CHECK(cudaSetDevice(0));
#endif
  // WARN: nothing {{(in this file )?}}reads
  // NOTE: assuming that a failure should end the program
  // FIXED: cudaGetErrorString
  work<<<1, 1>>>();
}
