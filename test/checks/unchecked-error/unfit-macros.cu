// The fix passes over a macro that takes a message, and one that can be used only once.
// RUN: %check_cuda %s %t --fix-notes

#include <cstdio>
#include <cstdlib>

#define WAIT(message) do { if (cudaDeviceSynchronize() != cudaSuccess) puts(message); } while (0)
#define ONCE(call) cudaError_t status = (call); if (status != cudaSuccess) exit(1)

__global__ void work() {}

void run() {
  // WARN: nothing {{(in this file )?}}reads
  // NOTE: assuming that a failure should end the program
  // FIXED: cudaGetErrorString
  work<<<1, 1>>>();
  WAIT("work");
  ONCE(cudaDeviceSynchronize());
}
