// REQUIRES: llvm-22
// RUN: %check_cuda %s %t -- -fgpu-rdc --offload-arch=sm_90

__global__ void child() {}

namespace from_a_kernel {
__global__ void parent() {
  child<<<1, 1024>>>();
  // WARN: 2048 threads
  child<<<1, 2048>>>();
}
} // namespace from_a_kernel

namespace unguarded_child {
__global__ void zero(float *v, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  // WARN: threads beyond the 1000 items write to 'v' [bounds-guard]
  // FIXED: if (i >= n) return;
  v[i] = 0;
}
__global__ void parent(float *v, int n) { zero<<<(n + 63) / 64, 64>>>(v, n); }
} // namespace unguarded_child

namespace comma_in_a_kernel {
__global__ void parent() {
  // WARN: comma [comma-operator]
  // FIXED: child<<<1, dim3(8, 8)>>>();
  child<<<1, (8, 8)>>>();
}
} // namespace comma_in_a_kernel
