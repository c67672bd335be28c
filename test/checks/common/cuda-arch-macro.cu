// What depends on __CUDA_ARCH__ is known only for the side on which it runs.
// RUN: %check_cuda %s %t

__global__ void idle() {}

namespace guard_only_on_the_device {
__global__ void zero(float *v, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
#ifdef __CUDA_ARCH__
  if (i >= n) return;
#endif
  v[i] = 0;
}
void run(float *v, int n) { zero<<<(n + 63) / 64, 64>>>(v, n); }
} // namespace guard_only_on_the_device

namespace index_only_on_the_device {
__host__ __device__ int thread() {
#if defined(__CUDA_ARCH__)
  return blockIdx.x * blockDim.x + threadIdx.x;
#else
  return 0;
#endif
}
__global__ void bump(float *v, int n) {
  if (thread() < n) v[thread()] += 1;
}
void run(float *v, int n) { bump<<<(n + 63) / 64, 64>>>(v, n); }
} // namespace index_only_on_the_device

namespace block_that_only_the_device_pass_sees {
#ifdef __CUDA_ARCH__
constexpr int kThreads = 4096;
#else
constexpr int kThreads = 256;
#endif
void run() { idle<<<1, kThreads>>>(); }
} // namespace block_that_only_the_device_pass_sees

namespace array_sized_for_each_target {
#if __CUDA_ARCH__ >= 700
constexpr int kSlots = 256;
#else
constexpr int kSlots = 64;
#endif
__global__ void first(float *out) {
  __shared__ float part[kSlots];
  part[threadIdx.x] = 1;
  __syncthreads();
  *out = part[0];
}
void run(float *out) { first<<<1, 256>>>(out); }
} // namespace array_sized_for_each_target

namespace unrelated_fault {
void run() {
  // WARN: 2048 threads [block-size]
  idle<<<1, 2048>>>();
}
} // namespace unrelated_fault
