// Guards that are missing or wrong, where the buffers are allocated out of sight.
// RUN: %check_cuda %s %t --fix-notes

#include <algorithm>
#include <cassert>
#include <cmath>
#include <cstdint>

namespace no_guard {
__global__ void axpy(float *y, const float *x, float a, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  // WARN: past the end of
  // FIXED: if (i >= n)
  y[i] += a * x[i];
}
void run(float *y, const float *x, int n) { axpy<<<(n + 255) / 256, 256>>>(y, x, 2, n); }
} // namespace no_guard

namespace early_return {
__global__ void axpy(float *y, const float *x, float a, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (!(i < n)) return;
  y[i] += a * x[i];
}
void run(float *y, const float *x, int n) { axpy<<<(n + 255) / 256, 256>>>(y, x, 2, n); }
} // namespace early_return

namespace no_size_parameter {
static __global__ void halve(float *v) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  // WARN: past the end of 'v'
  // NOTE: assuming that the buffers have no padding that is needed
  // FIXED: halve(float *v, int
  // FIXED: if (i >=
  // FIXED: >>>(v, count);
  v[i] /= 2;
}
void run(float *v, int count) { halve<<<(count + 127) / 128, 128>>>(v); }
} // namespace no_size_parameter

// A launch that is out of sight could not be given the size.
namespace no_size_parameter_and_address_taken {
__global__ void halve(float *v) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  // WARN: past the end of 'v'
  // NOTE: test the index
  v[i] /= 2;
}
void enrol(void (*)(float *));
void run(float *v, int count) {
  enrol(halve);
  halve<<<(count + 127) / 128, 128>>>(v);
}
} // namespace no_size_parameter_and_address_taken

namespace less_or_equal_to_last {
__global__ void iota(int *v, int last) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i <= last) v[i] = i;
}
void run(int *v, int n) { iota<<<(n - 1) / 64 + 1, 64>>>(v, n - 1); }
} // namespace less_or_equal_to_last

namespace inclusive_stride_loop {
__global__ void iota(int *v, int n) {
  // WARN: off by one
  // FIXED: for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x)
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i <= n; i += gridDim.x * blockDim.x)
    v[i] = i;
}
void run(int *v, int n) { iota<<<(n + 255) / 256, 256>>>(v, n); }
} // namespace inclusive_stride_loop

namespace equality_is_no_guard {
__global__ void iota(int *v, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i == n) return;
  // WARN: past the end of 'v'
  // FIXED: if (i >= n) return;
  v[i] = i;
}
void run(int *v, int n) { iota<<<(n + 255) / 256, 256>>>(v, n); }
} // namespace equality_is_no_guard

namespace one_axis_unguarded {
__global__ void invert(uint8_t *image, int w, int h) {
  int x = blockIdx.x * blockDim.x + threadIdx.x;
  int y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x >= w) return;
  // WARN: past the end of 'image'
  // FIXED: y >= h
  image[y * w + x] ^= 255;
}
void run(uint8_t *image, int w, int h) {
  invert<<<dim3((w + 31) / 32, (h + 7) / 8), dim3(32, 8)>>>(image, w, h);
}
} // namespace one_axis_unguarded

namespace depth_unguarded {
__global__ void zero(float *v, int3 size) {
  int x = blockIdx.x * blockDim.x + threadIdx.x;
  int y = blockIdx.y * blockDim.y + threadIdx.y;
  int z = blockIdx.z * blockDim.z + threadIdx.z;
  if (x < size.x && y < size.y)
    // WARN: past the end of 'v'
    v[(z * size.y + y) * size.x + x] = 0;
}
void run(float *v, int3 size) {
  dim3 grid((size.x + 7) / 8, (size.y + 7) / 8, (size.z + 3) / 4);
  zero<<<grid, dim3(8, 8, 4)>>>(v, size);
}
} // namespace depth_unguarded

namespace or_for_and {
__global__ void invert(uint8_t *image, int w, int h) {
  int x = blockIdx.x * blockDim.x + threadIdx.x;
  int y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x < w || y < h)
    // WARN: 'image'
    // FIXED: if (x < w && y < h)
    image[y * w + x] ^= 255;
}
void run(uint8_t *image, int w, int h) {
  invert<<<dim3((w + 15) / 16, (h + 15) / 16), dim3(16, 16)>>>(image, w, h);
}
} // namespace or_for_and

namespace and_for_or {
__global__ void invert(uint8_t *image, int w, int h) {
  int x = blockIdx.x * blockDim.x + threadIdx.x;
  int y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x >= w && y >= h) return;
  // WARN: 'image'
  // FIXED: if (x >= w || y >= h)
  image[y * w + x] ^= 255;
}
void run(uint8_t *image, int w, int h) {
  invert<<<dim3((w + 15) / 16, (h + 15) / 16), dim3(16, 16)>>>(image, w, h);
}
} // namespace and_for_or

namespace load_ahead_of_guard {
__global__ void gather(float *out, const float *table, const int *keys, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  // WARN: read past the end of 'keys'
  // FIXED: if (i >= n) return;
  int key = keys[i];
  if (i < n) out[i] = table[key];
}
void run(float *out, const float *table, const int *keys, int n) {
  gather<<<(n + 127) / 128, 128>>>(out, table, keys, n);
}
} // namespace load_ahead_of_guard

namespace address_ahead_of_guard {
__global__ void bump(float4 *bodies, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  float4 &body = bodies[i];
  float *mass = &bodies[i].w;
  if (i < n) body.x += *mass;
}
void run(float4 *bodies, int n) { bump<<<(n + 127) / 128, 128>>>(bodies, n); }
} // namespace address_ahead_of_guard

namespace test_after_load_in_one_condition {
__global__ void prune(int *alive, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  // WARN: read past the end of 'alive'
  // FIXED: if (i >= n) return;
  if (alive[i] > 3 && i < n) alive[i] = 0;
}
void run(int *alive, int n) { prune<<<(n + 127) / 128, 128>>>(alive, n); }
} // namespace test_after_load_in_one_condition

namespace guard_without_braces {
__global__ void split(float *re, float *im, const float2 *z, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n)
    re[i] = z[i].x;
  // WARN: past the end of
  // FIXED: if (i >= n) return;
  im[i] = z[i].y;
}
void run(float *re, float *im, float2 *z, int n) { split<<<(n + 95) / 96, 96>>>(re, im, z, n); }
} // namespace guard_without_braces

namespace return_leaves_only_the_helper {
__device__ void leaveIfBeyond(int i, int n) {
  if (i >= n) return;
}
__global__ void zero(float *v, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  leaveIfBeyond(i, n);
  // WARN: past the end of 'v'
  // FIXED: if (i >= n) return;
  v[i] = 0;
}
void run(float *v, int n) { zero<<<(int)std::ceil(n / 256.0), 256>>>(v, n); }
} // namespace return_leaves_only_the_helper

namespace flag_and_conditional_load {
__global__ void smooth(float *out, const float *in, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  const bool active = i < n;
  float v = active ? in[i] : 0.f;
  v += __shfl_xor_sync(~0u, v, 1);
  if (active) out[i] = v;
}
void run(float *out, float *in, int n) { smooth<<<(n + 127) >> 7, 128>>>(out, in, n); }
} // namespace flag_and_conditional_load

// The fix must not send lanes home before the shuffle.
namespace store_before_warp_collective {
__global__ void smooth(float *out, float *sums, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  float v = i;
  // WARN: past the end of 'out'
  // FIXED: if (i < n)
  out[i] = v;
  v += __shfl_xor_sync(~0u, v, 1);
  if (i == 0) *sums = v;
}
void run(float *out, float *sums, int n) { smooth<<<(n + 127) >> 7, 128>>>(out, sums, n); }
} // namespace store_before_warp_collective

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
  // WARN: past the end of 'v'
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

namespace row_offsets {
__global__ void degrees(int *out, const int *offsets, int rows) {
  int r = blockIdx.x * blockDim.x + threadIdx.x;
  if (r < rows) out[r] = offsets[r + 1] - offsets[r];
}
void run(int *out, int *offsets, int rows) { degrees<<<(rows + 63) / 64, 64>>>(out, offsets, rows); }
} // namespace row_offsets

namespace count_on_the_device {
__global__ void visit(int *queue, const int *length) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < *length) queue[i] = 0;
}
void run(int *queue, int *length, int most) { visit<<<(most + 63) / 64, 64>>>(queue, length); }
} // namespace count_on_the_device

namespace count_in_constant_memory {
__constant__ int particles;
__global__ void rest(float *speed) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < particles) speed[i] = 0;
}
void run(float *speed, int n) {
  cudaMemcpyToSymbol(particles, &n, sizeof n);
  rest<<<(n + 63) / 64, 64>>>(speed);
}
} // namespace count_in_constant_memory

namespace view_with_its_size {
template <class T> struct Span {
  T *data;
  int size;
  __device__ T &operator[](int i) const { return data[i]; }
};
__global__ void zero(Span<float> v) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  // WARN: past the end of
  v[i] = 0;
}
void run(Span<float> v) { zero<<<(v.size + 63) / 64, 64>>>(v); }
} // namespace view_with_its_size

namespace members_of_a_solver {
__global__ void decay(double *u, int cells) {
  int c = blockIdx.x * blockDim.x + threadIdx.x;
  // WARN: past the end of 'u'
  // FIXED: if (c >= cells) return;
  u[c] *= 0.5;
}
class Solver {
  double *u_;
  int cells_;
  int blocks() const { return (cells_ + 191) / 192; }

public:
  void step() { decay<<<blocks(), 192>>>(u_, cells_); }
};
} // namespace members_of_a_solver

namespace guard_in_a_lambda {
template <class F> __global__ void everyThread(F f) { f(blockIdx.x * blockDim.x + threadIdx.x); }
void run(float *v, int n) {
  everyThread<<<(n + 255) / 256, 256>>>([=] __device__(int i) {
    if (i < n) v[i] = 0;
  });
}
} // namespace guard_in_a_lambda

namespace do_while {
__global__ void zero(float *v, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  do {
    // WARN: past the end of 'v'
    // FIXED: if (i >= n) return;
    v[i] = 0;
    i += gridDim.x * blockDim.x;
  } while (i < n);
}
void run(float *v, int n) { zero<<<(n + 255) / 256, 256>>>(v, n); }
} // namespace do_while

namespace range_with_begin {
__global__ void zero(float *v, int begin, int end) {
  int i = begin + blockIdx.x * blockDim.x + threadIdx.x;
  if (i < end) v[i] = 0;
}
void run(float *v, int begin, int end) { zero<<<(end - begin + 255) / 256, 256>>>(v, begin, end); }
} // namespace range_with_begin

namespace capped_block_without_guard {
__global__ void zero(float *v, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  // WARN: past the end of 'v'
  // FIXED: if (i >= n) return;
  v[i] = 0;
}
void run(float *v, int n) {
  int threads = std::min(n, 512);
  zero<<<(n + threads - 1) / threads, threads>>>(v, n);
}
} // namespace capped_block_without_guard
