// The grid, or another launch, shows how much data there is.
// RUN: %check_cuda %s %t

__global__ void bump(float *v, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) v[i] += 1;
}

namespace sibling_rounds_up {
void sameBuffer(float *v, int n) {
  bump<<<(n + 255) / 256, 256>>>(v, n);
  // WARN: no thread reaches item 512
  bump<<<2, 256>>>(v, n);
}
void otherBuffer(float *v, float *w, int n) {
  bump<<<(n + 255) / 256, 256>>>(v, n);
  bump<<<2, 256>>>(w, n);
}
void oneOrTheOther(float *v, int n, bool isSmall) {
  if (isSmall)
    bump<<<2, 256>>>(v, n);
  else
    bump<<<(n + 255) / 256, 256>>>(v, n);
}
} // namespace sibling_rounds_up

namespace guard_on_the_grid {
__global__ void clear(float *v) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < gridDim.x) v[i] = 0;
}
void anItemForEachThread(float *v, int n) {
  cudaMalloc(&v, n * sizeof(float));
  // WARN: no thread reaches item
  // NOTE: the guard on this tests a size of the launch, and not the number of items
  clear<<<(n + 255) / 256, 256>>>(v);
}
void anItemForEachBlock(float *v, int n) {
  int blocks = (n + 255) / 256;
  cudaMalloc(&v, blocks * sizeof(float));
  clear<<<blocks, 256>>>(v);
}
} // namespace guard_on_the_grid
