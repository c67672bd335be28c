// RUN: %check_cuda %s %t --option=cuda-launch-index-overflow.CudaStrict=true

namespace int_that_could_overflow {
__global__ void zero(float *m, int cols) {
  int row = blockIdx.x;
  // WARN: this index should reach
  // FIXED: m[static_cast<size_t>(row) * cols + threadIdx.x] = 0;
  m[row * cols + threadIdx.x] = 0;
}
void run(float *m, int rows, int cols) { zero<<<rows, 64>>>(m, cols); }
} // namespace int_that_could_overflow

namespace bounded_by_the_launch {
__global__ void zero(float *m) { m[blockIdx.x * 64 + threadIdx.x] = 0; }
void run(float *m) { zero<<<1000, 64>>>(m); }
} // namespace bounded_by_the_launch
