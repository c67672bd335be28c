// Kernels that keep to their data without the usual test, and some that only seem to.
// RUN: %check_cuda %s %t --fix-notes

#include <cassert>
#include <cmath>

namespace remainder_of_the_last_block {
__global__ void zero(float *v, int n) {
  int base = blockIdx.x * blockDim.x;
  int mine = min((int)blockDim.x, n - base);
  if (threadIdx.x < mine) v[base + threadIdx.x] = 0;
}
void run(float *v, int n) { zero<<<(n + 255) / 256, 256>>>(v, n); }
} // namespace remainder_of_the_last_block

namespace full_blocks_skip_the_test {
__global__ void zero(float *v, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (blockIdx.x + 1 < gridDim.x)
    v[i] = 0;
  else if (i < n)
    v[i] = 0;
}
void run(float *v, int n) { zero<<<(n + 255) / 256, 256>>>(v, n); }
} // namespace full_blocks_skip_the_test

namespace specialised_for_whole_blocks {
template <bool Ragged> __global__ void zero(float *v, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (!Ragged || i < n) v[i] = 0;
}
void run(float *v, int n) {
  auto kernel = n % 256 ? zero<true> : zero<false>;
  kernel<<<(n + 255) / 256, 256>>>(v, n);
}
} // namespace specialised_for_whole_blocks

namespace specialised_the_wrong_way_round {
template <bool Ragged> __global__ void zero(float *v, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (Ragged && i >= n) return;
  // WARN: threads beyond the 1000 items write to 'v'
  // FIXED: if (i >= n) return;
  v[i] = 0;
}
void run(float *v, int n) {
  if (n % 256 == 0)
    zero<true><<<(n + 255) / 256, 256>>>(v, n);
  else
    zero<false><<<(n + 255) / 256, 256>>>(v, n);
}
} // namespace specialised_the_wrong_way_round

namespace counted_from_the_end {
__global__ void zero(float *v, int n) {
  int i = n - 1 - (int)(blockIdx.x * blockDim.x + threadIdx.x);
  if (i >= 0) v[i] = 0;
}
void run(float *v, int n) { zero<<<(n + 255) / 256, 256>>>(v, n); }
} // namespace counted_from_the_end

namespace wrapped_index {
__global__ void mark(int *v, int n) { v[(blockIdx.x * blockDim.x + threadIdx.x) % n] = 1; }
void run(int *v, int n) { mark<<<(n + 255) / 256, 256>>>(v, n); }
} // namespace wrapped_index

namespace multiple_required_by_throw {
__global__ void zero(float *v) { v[blockIdx.x * blockDim.x + threadIdx.x] = 0; }
void run(float *v, int n) {
  if (n & 255) throw "ragged";
  zero<<<(n + 255) / 256, 256>>>(v);
}
} // namespace multiple_required_by_throw

namespace power_of_two {
__global__ void zero(float *v) { v[blockIdx.x * blockDim.x + threadIdx.x] = 0; }
void run(float *v, int log2n) {
  assert(log2n >= 8 && log2n < 28);
  int n = 1 << log2n;
  zero<<<(n + 255) / 256, 256>>>(v);
}
} // namespace power_of_two

namespace one_result_per_block {
__global__ void count(int *perBlock, const int *v, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  int total = __syncthreads_count(i < n && v[i]);
  if (threadIdx.x == 0) perBlock[blockIdx.x] = total;
}
void run(int *perBlock, int *v, int n) { count<<<(n + 255) / 256, 256>>>(perBlock, v, n); }
} // namespace one_result_per_block

namespace one_word_per_warp {
__global__ void pack(unsigned *bits, const bool *flags, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  unsigned word = __ballot_sync(~0u, i < n && flags[i]);
  if (i % 32 == 0 && i < n) bits[i / 32] = word;
}
void run(unsigned *bits, bool *flags, int n) { pack<<<(n + 255) / 256, 256>>>(bits, flags, n); }
} // namespace one_word_per_warp
