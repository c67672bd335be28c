// RUN: %check_cuda %s %t --fix-notes

#include <algorithm>
#include <cassert>
#include <cmath>

__global__ void zero(float *v, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) v[i] = 0;
}

namespace rounded_down {
void run(float *v, int n) {
  // WARN: no thread reaches
  // NOTE: rounds down
  // NOTE: assuming that the items that are left over are meant to be done
  // FIXED: (n + 256 - 1) / 256
  zero<<<n / 256, 256>>>(v, n);
}
} // namespace rounded_down

namespace rounded_down_without_guard {
__global__ void negate(float *v, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  v[i] = -v[i];
}
void run(float *v) {
  int n = 1000;
  // WARN: of 1000
  // NOTE: assuming that the items that are left over are meant to be done
  // FIXED: if (i >= n)
  // FIXED: (n + 256 - 1) / 256
  negate<<<n / 256, 256>>>(v, n);
}
} // namespace rounded_down_without_guard

namespace shifted_down {
void run(float *v) {
  int n = 1000;
  // WARN: of 1000
  zero<<<n >> 7, 128>>>(v, n);
}
} // namespace shifted_down

namespace ceil_of_integers {
void run(float *v, int n) {
  // WARN: no thread reaches
  // NOTE: ceil
  // FIXED: zero<<<ceilf(static_cast<double>(n) / 128), 128>>>(v, n);
  zero<<<ceilf(n / 128), 128>>>(v, n);
}
} // namespace ceil_of_integers

namespace ceil_of_a_cast_quotient {
void run(float *v, int n) {
  // WARN: no thread reaches
  // FIXED: zero<<<(int)std::ceil((float)(static_cast<double>(n) / 128)), 128>>>(v, n);
  zero<<<(int)std::ceil((float)(n / 128)), 128>>>(v, n);
}
} // namespace ceil_of_a_cast_quotient

namespace ceil_of_floats {
void run(float *v, int n) { zero<<<std::ceil(double(n) / 128), 128>>>(v, n); }
} // namespace ceil_of_floats

namespace plus_one_in_the_wrong_place {
void run(float *v, int n) {
  // WARN: no thread reaches
  // NOTE: assuming that the items that are left over are meant to be done
  // FIXED: zero<<<((n + 1) + 128 - 1) / 128, 128>>>(v, n);
  zero<<<(n + 1) / 128, 128>>>(v, n);
}
} // namespace plus_one_in_the_wrong_place

namespace at_least_one_block {
void run(float *v, int n) {
  // WARN: no thread reaches
  // NOTE: assuming that the items that are left over are meant to be done
  // FIXED: zero<<<std::max((n + 128 - 1) / 128, 1), 128>>>(v, n);
  zero<<<std::max(n / 128, 1), 128>>>(v, n);
}
} // namespace at_least_one_block

namespace incremented_for_the_remainder {
void run(float *v, int n) {
  int blocks = n / 128;
  if (blocks * 128 < n) ++blocks;
  zero<<<blocks, 128>>>(v, n);
}
} // namespace incremented_for_the_remainder

namespace macro_argument_not_parenthesised {
#define BLOCKS(n, per) (n + per - 1) / per
void run(float *v) {
  int n = 5000, shift = 7;
  zero<<<BLOCKS(n, (1 << shift)), 128>>>(v, n);
}
} // namespace macro_argument_not_parenthesised

namespace asserted_multiple {
void run(float *v, int n) {
  assert(n % 512 == 0);
  zero<<<n / 256, 256>>>(v, n);
}
} // namespace asserted_multiple

namespace asserted_multiple_too_small {
void run(float *v, int n) {
  assert(n % 32 == 0);
  // WARN: no thread reaches
  // NOTE: assuming that the items that are left over are meant to be done
  // FIXED: zero<<<(n + 256 - 1) / 256, 256>>>(v, n);
  zero<<<n / 256, 256>>>(v, n);
}
} // namespace asserted_multiple_too_small

namespace constant_multiple {
void run(float *v, int rows) { zero<<<rows * 768 / 256, 256>>>(v, rows * 768); }
} // namespace constant_multiple

namespace second_launch_takes_the_rest {
void run(float *v, int n) {
  int whole = n / 256;
  zero<<<whole, 256>>>(v, n);
  if (n % 256) zero<<<1, n % 256>>>(v + whole * 256, n % 256);
}
} // namespace second_launch_takes_the_rest

namespace second_launch_on_another_buffer {
void run(float *v, float *other) {
  int n = 1000;
  // WARN: of 1000
  // NOTE: assuming that the items that are left over are meant to be done
  // FIXED: zero<<<(n + 256 - 1) / 256, 256>>>(v, n);
  zero<<<n / 256, 256>>>(v, n);
  zero<<<4, 256>>>(other, n);
}
} // namespace second_launch_on_another_buffer

namespace capped {
void run(float *v, int n) {
  int blocks = (n + 255) / 256;
  if (blocks > 4096) blocks = 4096;
  // WARN: no thread reaches
  // NOTE: capped at 4096
  zero<<<blocks, 256>>>(v, n);
}
} // namespace capped

namespace one_block {
void run(float *v) {
  // WARN: of 3000
  zero<<<1, 1024>>>(v, 3000);
}
} // namespace one_block

namespace another_block_size {
void run(float *v, int n) {
  // WARN: no thread reaches
  // NOTE: 512 to a block
  zero<<<(n + 511) / 512, 256>>>(v, n);
}
} // namespace another_block_size

namespace block_changed_after_the_grid {
void run(float *v, int n, bool small) {
  int threads = 256;
  int blocks = (n + threads - 1) / threads;
  if (small) threads = 64;
  // WARN: no thread reaches
  zero<<<blocks, threads>>>(v, n);
}
} // namespace block_changed_after_the_grid

namespace grid_of_an_earlier_launch {
void run(float *a, float *b) {
  int nodes = 500, edges = 3000;
  int blocks = (nodes + 127) / 128;
  zero<<<blocks, 128>>>(a, nodes);
  // WARN: of 3000
  zero<<<blocks, 128>>>(b, edges);
}
} // namespace grid_of_an_earlier_launch

namespace one_factor_forgotten {
void run(float *v, int w, int h) {
  // WARN: no thread reaches
  zero<<<(w * h + 127) / 128, 128>>>(v, w * h * 3);
}
} // namespace one_factor_forgotten

namespace two_items_for_each_thread {
__global__ void zeroTwo(float *v, int n) {
  int i = 2 * blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) v[i] = 0;
  if (i + blockDim.x < n) v[i + blockDim.x] = 0;
}
void run(float *v, int n) { zeroTwo<<<(n + 511) / 512, 256>>>(v, n); }
} // namespace two_items_for_each_thread

namespace rows_rounded_down {
__global__ void zeroImage(float *m, int w, int h) {
  int x = blockIdx.x * blockDim.x + threadIdx.x;
  int y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x < w && y < h) m[y * w + x] = 0;
}
void run(float *m) {
  dim3 block(16, 16);
  int w = 1920, h = 1080;
  // WARN: of 1080 {{.*}}along y
  // NOTE: assuming that the items that are left over are meant to be done
  // FIXED: zeroImage<<<dim3(w / block.x, (h + block.y - 1) / block.y), block>>>(m, w, h);
  zeroImage<<<dim3(w / block.x, h / block.y), block>>>(m, w, h);
}
} // namespace rows_rounded_down

namespace interior_only {
__global__ void smooth(float *out, const float *in, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x + 1;
  if (i < n - 1) out[i] = in[i - 1] + in[i + 1];
}
void run(float *out, float *in, int n) { smooth<<<(n - 2 + 63) / 64, 64>>>(out, in, n); }
} // namespace interior_only

namespace every_other_item {
__global__ void relax(float *v, int n, int parity) {
  int i = 2 * (blockIdx.x * blockDim.x + threadIdx.x) + parity;
  if (i < n) v[i] *= 0.5f;
}
void run(float *v, int n) {
  for (int parity = 0; parity < 2; ++parity) relax<<<(n + 127) / 128, 64>>>(v, n, parity);
}
} // namespace every_other_item

namespace pairs_swapped {
__global__ void reverse(float *v, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n / 2) return;
  float first = v[i];
  v[i] = v[n - 1 - i];
  v[n - 1 - i] = first;
}
void run(float *v, int n) { reverse<<<(n / 2 + 63) / 64, 64>>>(v, n); }
} // namespace pairs_swapped

namespace warm_up {
void run(float *v, int n) {
  zero<<<1, 32>>>(v, n);
  zero<<<(n + 255) / 256, 256>>>(v, n);
}
} // namespace warm_up

namespace block_index_forgotten {
__global__ void zeroFirst(float *v, int n) {
  int i = blockIdx.x + threadIdx.x;
  if (i < n) v[i] = 0;
}
void run(float *v, int n) {
  // WARN: no thread reaches
  zeroFirst<<<(n + 255) / 256, 256>>>(v, n);
}
} // namespace block_index_forgotten

namespace scaled_by_the_grid {
__global__ void zeroSome(float *v, int n) {
  int i = blockIdx.x * gridDim.x + threadIdx.x;
  if (i < n) v[i] = 0;
}
void run(float *v) {
  // WARN: no thread reaches
  zeroSome<<<8, 256>>>(v, 2048);
}
} // namespace scaled_by_the_grid

namespace long_row_from_the_caller {
__global__ void negate(float *rows, int width) {
  if (threadIdx.x < width) rows[blockIdx.x * width + threadIdx.x] *= -1;
}
static void launch(float *rows, int count, int width) {
  // WARN: no thread reaches item 1024 of 2048
  negate<<<count, width < 1024 ? width : 1024>>>(rows, width);
}
void run(float *rows) { launch(rows, 7, 2048); }
} // namespace long_row_from_the_caller

namespace a_warp_for_each_row {
__global__ void mark(float *rows, int batch, int length) {
  int row = blockIdx.x * ((blockDim.x + 31) / 32) + threadIdx.x / 32;
  if (row < batch * length && threadIdx.x % 32 == 0) rows[row] = 1;
}
void run(float *rows, int batch, int length, int threads) {
  int perBlock = threads / 32;
  // WARN: no thread reaches item
  // NOTE: this division rounds down
  // NOTE: assuming that the items that are left over are meant to be done
  // FIXED: (batch * length + perBlock - 1) / perBlock
  mark<<<batch * length / perBlock, threads>>>(rows, batch, length);
}
} // namespace a_warp_for_each_row

namespace warm_up {
__global__ void zero(float *v, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) v[i] = 0;
}
void run(float *v) {
  zero<<<1, 32>>>(v, 4096);
  zero<<<16, 256>>>(v, 4096);
}
} // namespace warm_up

namespace data_decides_what_is_written {
__global__ void flag(int *out, const float *in, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  if (in[i] > 0) out[i] = 1;
}
void run(int *out, float *in, int n) {
  // WARN: no thread reaches item
  // NOTE: assuming that the items that are left over are meant to be done
  // FIXED: (n + 128 - 1) / 128
  flag<<<n / 128, 128>>>(out, in, n);
}
} // namespace data_decides_what_is_written
