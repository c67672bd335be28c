// RUN: %check_cuda %s %t

#include <algorithm>
#include <cassert>
#include <climits>
#include <cstdint>

namespace widened_too_late {
__global__ void zero(char *v, size_t n) {
  // WARN: this index should reach {{.*}}32 bits
  // FIXED: static_cast<size_t>(blockIdx.x) * blockDim.x
  size_t i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) v[i] = 0;
}
void run(char *v, size_t n) { zero<<<(n + 255) / 256, 256>>>(v, n); }
} // namespace widened_too_late

namespace cast_around_the_product {
__global__ void zero(char *v, int64_t n) {
  // WARN: this index should reach
  // FIXED: int64_t i = static_cast<int64_t>(static_cast<long long>(blockIdx.x) * blockDim.x) + threadIdx.x;
  int64_t i = static_cast<int64_t>(blockIdx.x * blockDim.x) + threadIdx.x;
  if (i < n) v[i] = 0;
}
void run(char *v, int64_t n) { zero<<<(n + 255) / 256, 256>>>(v, n); }
} // namespace cast_around_the_product

namespace widened_first {
__global__ void zero(char *v, size_t n) {
  size_t i = blockIdx.x * size_t{blockDim.x} + threadIdx.x;
  if (i < n) v[i] = 0;
}
void run(char *v, size_t n) { zero<<<(n + 255) / 256, 256>>>(v, n); }
} // namespace widened_first

namespace capped_grid {
__global__ void zero(char *v, size_t n) {
  for (size_t i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x) v[i] = 0;
}
void run(char *v, size_t n) { zero<<<std::min<size_t>((n + 255) / 256, 4096), 256>>>(v, n); }
} // namespace capped_grid

namespace count_checked_by_the_host {
template <class Index> __global__ void zero(char *v, Index n) {
  Index i = Index(blockIdx.x) * blockDim.x + threadIdx.x;
  if (i < n) v[i] = 0;
}
void launch(char *v, int64_t n) {
  if (n < INT_MAX - 256)
    zero<int><<<(n + 255) / 256, 256>>>(v, n);
  else
    zero<int64_t><<<(n + 255) / 256, 256>>>(v, n);
}
void run(char *v) { launch(v, 5000000000); }
} // namespace count_checked_by_the_host

namespace int_that_merely_could {
__global__ void zero(float *m, int rows, int cols) {
  int c = blockIdx.x * blockDim.x + threadIdx.x;
  if (c < cols) m[blockIdx.y * cols + c] = 0;
}
void run(float *m, int rows, int cols) { zero<<<dim3((cols + 63) / 64, rows), 64>>>(m, rows, cols); }
} // namespace int_that_merely_could

namespace unsigned_is_enough {
__global__ void zero(char *v, size_t n) {
  unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) v[i] = 0;
}
void run(char *v) {
  size_t n = 3ull << 30;
  zero<<<n / 256, 256>>>(v, n);
}
} // namespace unsigned_is_enough

namespace row_times_width {
__global__ void zero(char *m, int side) {
  int x = blockIdx.x * blockDim.x + threadIdx.x;
  int y = blockIdx.y * blockDim.y + threadIdx.y;
  // WARN: this index should reach
  // FIXED: if (x < side && y < side) m[static_cast<long long>(y) * side + x] = 0;
  if (x < side && y < side) m[y * side + x] = 0;
}
void run(char *m) {
  int side = 50000;
  zero<<<dim3((side + 31) / 32, (side + 31) / 32), dim3(32, 32)>>>(m, side);
}
} // namespace row_times_width

namespace pointer_advanced_by_a_product {
__global__ void zero(char *logits, int vocabulary) {
  int token = blockIdx.x;
  // WARN: this index should reach
  // FIXED: logits += static_cast<long long>(token) * vocabulary;
  logits += token * vocabulary;
  for (int i = threadIdx.x; i < vocabulary; i += blockDim.x) logits[i] = 0;
}
void run(char *logits) { zero<<<32768, 256>>>(logits, 128256); }
} // namespace pointer_advanced_by_a_product

namespace shifted {
__global__ void zero(char *pages) {
  // WARN: this index should reach
  pages[(blockIdx.x << 16) + threadIdx.x] = 0;
}
void run(char *pages) { zero<<<100000, 256>>>(pages); }
} // namespace shifted

namespace loop_counter_wraps {
__global__ void zero(char *v, unsigned n) {
  // WARN: loop's counter
  for (unsigned i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x) v[i] = 0;
}
void run(char *v) { zero<<<1024, 256>>>(v, UINT_MAX - 5); }
} // namespace loop_counter_wraps

namespace narrow_counter_for_a_wide_count {
__global__ void zero(char *v, size_t n) {
  // WARN: loop's counter
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x) v[i] = 0;
}
void run(char *v) { zero<<<1024, 256>>>(v, size_t(5) << 30); }
} // namespace narrow_counter_for_a_wide_count

namespace allocation_wraps {
__global__ void zero(float *m, size_t n) {
  for (size_t i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x) m[i] = 0;
}
void run() {
  unsigned side = 70000;
  float *m;
  // WARN: this size should reach 4900000000
  // FIXED: cudaMalloc(&m, static_cast<size_t>(side) * side * sizeof(float));
  cudaMalloc(&m, side * side * sizeof(float));
  zero<<<1024, 256>>>(m, size_t(side) * side);
}
} // namespace allocation_wraps

namespace hash_may_wrap {
__global__ void scatter(int *table) {
  unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  table[(i * 2654435761u) >> 22] = 1;
  table[(i * 2654435761u) % 1024] = 1;
}
void run(int *table) { scatter<<<4096, 256>>>(table); }
} // namespace hash_may_wrap
