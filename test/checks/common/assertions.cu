// An assertion states its contract in a release build too.
// RUN: %check_cuda %s %t
// RUN: %check_cuda %s %t -- -DNDEBUG

#include <cassert>

__global__ void zero(float *v) { v[blockIdx.x * blockDim.x + threadIdx.x] = 0; }

namespace multiple_of_the_block {
void run(float *v, int n) {
  assert(n % 128 == 0 && "whole blocks only");
  zero<<<n / 128, 128>>>(v);
  zero<<<(n + 127) / 128, 128>>>(v);
}
} // namespace multiple_of_the_block

namespace in_a_macro_of_the_project {
#define EXPECTS(condition) assert(condition)
void run(float *v, int n) {
  EXPECTS(n % 128 == 0);
  zero<<<(n + 127) / 128, 128>>>(v);
}
} // namespace in_a_macro_of_the_project

namespace in_a_helper {
void expectWholeBlocks(int n) { assert(n % 128 == 0); }
void run(float *v, int n) {
  expectWholeBlocks(n);
  zero<<<(n + 127) / 128, 128>>>(v);
}
} // namespace in_a_helper

namespace about_something_else {
__global__ void zeroAll(float *v) {
  // WARN: threads beyond the 1000 items write to 'v' [bounds-guard]
  v[blockIdx.x * blockDim.x + threadIdx.x] = 0;
}
void enrol(void (*)(float *));
void run(float *v, int n) {
  assert(v != nullptr);
  enrol(zeroAll);
  zeroAll<<<(n + 127) / 128, 128>>>(v);
}
} // namespace about_something_else

namespace in_the_kernel {
__global__ void pairs(float *v, int n) {
  assert(n % 2 == 0);
  if (2 * threadIdx.x < n) v[2 * threadIdx.x + 1] = 0;
}
__global__ void anyCount(float *v, int n) {
  assert(v != nullptr);
  // WARN: past the end of 'v' [bounds-guard]
  if (2 * threadIdx.x < n) v[2 * threadIdx.x + 1] = 0;
}
void run(int n) {
  float *v;
  cudaMalloc(&v, n * sizeof(float));
  if (n <= 100 || n > 200) return;
  pairs<<<1, 128>>>(v, n);
  anyCount<<<1, 128>>>(v, n);
}
} // namespace in_the_kernel

namespace about_data_before_a_barrier {
__global__ void reverse(int *v, int n) {
  __shared__ int items[64];
  items[threadIdx.x] = v[threadIdx.x];
  assert(items[threadIdx.x] < n);
  __syncthreads();
  v[threadIdx.x] = items[63 - threadIdx.x];
}
void run(int *v, int n) { reverse<<<1, 64>>>(v, n); }
} // namespace about_data_before_a_barrier
