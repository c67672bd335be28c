// A stride loop makes up for a grid that is rounded down, unless it is empty.
// RUN: %check_cuda %s %t

#include <assert.h>

__global__ void zero(float *v, int n) {
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x)
    v[i] = 0;
}

void anySize(float *v, int n) {
  // WARN: grid.x is 0
  // NOTE: with n = 1
  zero<<<n / 256, 256>>>(v, n);
}

void atLeastOneBlock(float *v, int n) { zero<<<n < 256 ? 1 : n / 256, 256>>>(v, n); }

void wholeBlocks(float *v, int n) {
  assert(n % 256 == 0);
  zero<<<n / 256, 256>>>(v, n);
}

void oneSizeForSeveralLaunches(float *v, int n, bool isFirst) {
  int blocks = n / 256;
  // WARN: grid.x is 0
  if (isFirst) zero<<<blocks, 256>>>(v, n);
  // NOTE: this launch has the same fault
  else zero<<<blocks, 256>>>(v + n, n);
}
