// With no check to copy, a function that returns a status gets no abort().
// RUN: %check_cuda %s %t --fix-notes

__global__ void work() {}

cudaError_t run() {
  // WARN: nothing {{(in this file )?}}reads
  // FIXED: cudaGetLastError()
  // FIXED: return cudaFailure;
  work<<<1, 1>>>();
  return cudaSuccess;
}
