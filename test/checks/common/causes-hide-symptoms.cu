// A cause is reported, and its symptoms only when the cause's check is off.
// RUN: %check_cuda %s %t --tag=causes
// RUN: %check_cuda %s %t --tag=symptoms --checks=-*-comma-operator,-*-swapped-dimensions,-*-dimension-mismatch

__global__ void zero(float *v, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) v[i] = 0;
}

namespace comma_grid {
#define LAUNCH(v, n) zero<<<(n / 256 + 1, 1), 256>>>(v, n)
void run(float *v) {
  // WARN(causes): dim3(1) [comma-operator]
  // WARN(symptoms): of 5000 [grid-coverage]
  LAUNCH(v, 5000);
}
} // namespace comma_grid

namespace swapped_arguments {
#define LAUNCH_SWAPPED(v, n) zero<<<256, n / 256>>>(v, n)
void run(float *v) {
  // WARN(causes): swapped [swapped-dimensions]
  // WARN(symptoms): 4096 threads [block-size]
  LAUNCH_SWAPPED(v, 1048576);
}
} // namespace swapped_arguments

namespace ignored_axis {
void run(float *v) {
  // WARN(causes): threadIdx.y [dimension-mismatch]
  // WARN(symptoms): of 1024 [grid-coverage]
  zero<<<4, dim3(16, 16)>>>(v, 1024);
}
} // namespace ignored_axis
