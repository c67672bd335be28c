// RUN: %check_cuda %s %t

__global__ void idle() {}

void run() {
  idle<<<1, 2000>>>(); // NOLINT
  idle<<<1, 2001>>>(); // NOLINT(cuda-launch-block-size)
  // NOLINTNEXTLINE(cuda-launch-*)
  idle<<<1, 2002>>>();
  // NOLINTBEGIN(cuda-launch-comma-operator)
  idle<<<1, (8, 8)>>>();
  // NOLINTEND(cuda-launch-comma-operator)
  // WARN: 2003 threads [block-size]
  idle<<<1, 2003>>>(); // NOLINT(cuda-launch-grid-size)
}

namespace in_the_kernel {
__global__ void zero(float *v, int n) {
  v[blockIdx.x * blockDim.x + threadIdx.x] = 0; // NOLINT(cuda-launch-bounds-guard)
}
void run(float *v, int n) { zero<<<(n + 63) / 64, 64>>>(v, n); }
} // namespace in_the_kernel
