// Accesses that are not one element for each thread.
// RUN: %check_cuda %s %t

#include <cooperative_groups.h>

namespace cg = cooperative_groups;

namespace pairs_past_an_odd_count {
__global__ void twice(double *v, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (2 * i < n)
    // WARN: past the end of
    reinterpret_cast<double2 *>(v)[i] = make_double2(0, 0);
}
void run(double *v) {
  int n = 1001;
  twice<<<(n + 511) / 512, 256>>>(v, n);
}
// A caller may be bound to pass whole vectors.
void runAny(double *v, int n) { twice<<<(n + 511) / 512, 256>>>(v, n); }
} // namespace pairs_past_an_odd_count

namespace vectors_then_tail {
__global__ void copy(int *to, const int *from, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (4 * i + 3 < n)
    ((int4 *)to)[i] = ((const int4 *)from)[i];
  else
    for (int j = 4 * i; j < n; ++j) to[j] = from[j];
}
void run(int *to, int *from, int n) { copy<<<(n + 1023) / 1024, 256>>>(to, from, n); }
} // namespace vectors_then_tail

namespace unrolled_items_with_break {
__global__ void zero(float *v, int n) {
  int i = blockIdx.x * blockDim.x * 4 + threadIdx.x;
  for (int k = 0; k < 4; ++k, i += blockDim.x) {
    if (i >= n) break;
    v[i] = 0;
  }
}
void run(float *v, int n) { zero<<<(n + 511) / 512, 128>>>(v, n); }
} // namespace unrolled_items_with_break

namespace interleaved_channels {
__global__ void grey(unsigned char *out, const unsigned char *rgb, int pixels) {
  int p = blockIdx.x * blockDim.x + threadIdx.x;
  if (p < pixels) out[p] = (rgb[3 * p] + rgb[3 * p + 1] + rgb[3 * p + 2]) / 3;
}
void run(unsigned char *out, unsigned char *rgb, int n) { grey<<<(n + 63) / 64, 64>>>(out, rgb, n); }
} // namespace interleaved_channels

namespace left_neighbour {
__global__ void delta(float *out, const float *in, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  // WARN: before the start of 'in'
  if (i < n) out[i] = in[i] - in[i - 1];
}
void run(float *out, int n) {
  float *in;
  cudaMalloc(&in, n * sizeof(*in));
  delta<<<(n + 63) / 64, 64>>>(out, in, n);
}
} // namespace left_neighbour

namespace left_neighbour_in_a_halo {
__global__ void delta(float *out, const float *in, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) out[i] = in[i + 1] - in[i - 1];
}
void run(float *out, int n) {
  float *in;
  cudaMalloc(&in, (n + 2) * sizeof(*in));
  delta<<<(n + 63) / 64, 64>>>(out, in + 1, n);
}
} // namespace left_neighbour_in_a_halo

namespace row_below {
__global__ void laplace(float *out, const float *in, int w, int h) {
  int x = blockIdx.x * blockDim.x + threadIdx.x;
  int y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x < 1 || y < 1 || x >= w - 1 || y >= h) return;
  int at = y * w + x;
  // WARN: past the end of 'in'
  out[at] = in[at - 1] + in[at + 1] + in[at - w] + in[at + w];
}
void run(float *out, int w, int h) {
  float *in;
  cudaMalloc(&in, w * h * sizeof(*in));
  laplace<<<dim3((w + 15) / 16, (h + 15) / 16), dim3(16, 16)>>>(out, in, w, h);
}
} // namespace row_below

namespace clamped_window {
__global__ void blur(float *out, const float *in, int w, int h) {
  int x = blockIdx.x * blockDim.x + threadIdx.x;
  int y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x >= w || y >= h) return;
  float sum = 0;
  for (int dy = -2; dy <= 2; ++dy)
    for (int dx = -2; dx <= 2; ++dx)
      sum += in[min(max(y + dy, 0), h - 1) * w + min(max(x + dx, 0), w - 1)];
  out[y * w + x] = sum;
}
void run(float *out, int w, int h) {
  float *in;
  cudaMalloc(&in, w * h * sizeof(*in));
  blur<<<dim3((w + 15) / 16, (h + 15) / 16), dim3(16, 16)>>>(out, in, w, h);
}
} // namespace clamped_window

namespace clamped_to_the_size {
__global__ void shift(float *out, const float *in, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  // WARN: past the end of 'in'
  if (i < n) out[i] = in[min(i + 1, n)];
}
void run(float *out, int n) {
  float *in;
  cudaMalloc(&in, n * sizeof(*in));
  shift<<<(n + 63) / 64, 64>>>(out, in, n);
}
} // namespace clamped_to_the_size

namespace tile_loaded_before_barrier {
__global__ void flip(float *out, const float *in, int n) {
  __shared__ float tile[128];
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  // WARN: read past the end of 'in'
  tile[threadIdx.x] = in[i];
  __syncthreads();
  if (i < n) out[i] = tile[threadIdx.x ^ 1];
}
void run(float *out, float *in, int n) { flip<<<(n + 127) / 128, 128>>>(out, in, n); }
} // namespace tile_loaded_before_barrier

namespace tiled_product_guards_only_the_store {
__global__ void product(float *c, const float *a, const float *b, int n) {
  __shared__ float left[16][16], right[16][16];
  int tx = threadIdx.x, ty = threadIdx.y;
  int row = blockIdx.y * 16 + ty, col = blockIdx.x * 16 + tx;
  float sum = 0;
  for (int t = 0; t < n; t += 16) {
    // WARN: 'a'
    left[ty][tx] = a[row * n + t + tx];
    right[ty][tx] = b[(t + ty) * n + col];
    __syncthreads();
    for (int k = 0; k < 16; ++k) sum += left[ty][k] * right[k][tx];
    __syncthreads();
  }
  if (row < n && col < n) c[row * n + col] = sum;
}
void run(float *c, float *a, float *b, int n) {
  product<<<dim3((n + 15) / 16, (n + 15) / 16), dim3(16, 16)>>>(c, a, b, n);
}
} // namespace tiled_product_guards_only_the_store

namespace tiled_transpose {
__global__ void transpose(float *out, const float *in, int w, int h) {
  __shared__ float tile[32][33];
  int x = blockIdx.x * 32 + threadIdx.x, y = blockIdx.y * 32 + threadIdx.y;
  for (int j = 0; j < 32; j += 8)
    if (x < w && y + j < h) tile[threadIdx.y + j][threadIdx.x] = in[(y + j) * w + x];
  __syncthreads();
  x = blockIdx.y * 32 + threadIdx.x;
  y = blockIdx.x * 32 + threadIdx.y;
  for (int j = 0; j < 32; j += 8)
    if (x < h && y + j < w) out[(y + j) * h + x] = tile[threadIdx.x][threadIdx.y + j];
}
void run(float *out, float *in, int w, int h) {
  transpose<<<dim3((w + 31) / 32, (h + 31) / 32), dim3(32, 8)>>>(out, in, w, h);
}
} // namespace tiled_transpose

namespace warp_per_row {
__global__ void firstOfRow(float *out, const float *m, int rows, int cols) {
  int row = (blockIdx.x * blockDim.x + threadIdx.x) >> 5;
  // WARN: past the end of
  if ((threadIdx.x & 31) == 0) out[row] = m[row * cols];
}
void run(float *out, float *m, int rows, int cols) {
  firstOfRow<<<(rows * 32 + 255) / 256, 256>>>(out, m, rows, cols);
}
} // namespace warp_per_row

namespace rows_along_thread_y {
__global__ void scaleRows(float *m, int rows, int cols) {
  int row = blockIdx.x * blockDim.y + threadIdx.y;
  for (int c = threadIdx.x; c < cols; c += 32)
    // WARN: past the end of 'm'
    // FIXED: if (row >= rows) return;
    m[row * cols + c] *= 2;
}
void run(float *m, int rows, int cols) { scaleRows<<<(rows + 7) / 8, dim3(32, 8)>>>(m, rows, cols); }
} // namespace rows_along_thread_y

namespace unflattened_and_inner_tested {
__global__ void addBias(float *m, const float *bias, int rows, int cols) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  int r = i / cols, c = i % cols;
  if (c < cols)
    // WARN: past the end of 'm'
    // FIXED: if (i >= rows * cols) return;
    m[r * cols + c] += bias[c];
}
void run(float *m, float *bias, int rows, int cols) {
  addBias<<<(rows * cols + 255) / 256, 256>>>(m, bias, rows, cols);
}
} // namespace unflattened_and_inner_tested

namespace unflattened_and_outer_tested {
__global__ void addBias(float *m, const float *bias, int rows, int cols) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  int r = i / cols, c = i - r * cols;
  if (r < rows) m[i] += bias[c];
}
void run(float *m, float *bias, int rows, int cols) {
  addBias<<<(rows * cols + 255) / 256, 256>>>(m, bias, rows, cols);
}
} // namespace unflattened_and_outer_tested

namespace flattened_test_only {
__global__ void number(int *m, int w, int h) {
  int x = blockIdx.x * blockDim.x + threadIdx.x;
  int y = blockIdx.y * blockDim.y + threadIdx.y;
  // WARN: into the next row of 'm'
  // FIXED: if (x >= w) return;
  if (y * w + x < w * h) m[y * w + x] = x;
}
void run(int *m, int w, int h) { number<<<dim3((w + 7) / 8, (h + 7) / 8), dim3(8, 8)>>>(m, w, h); }
} // namespace flattened_test_only

namespace grid_folded_into_two_axes {
__global__ void zero(float *v, int n) {
  int i = (blockIdx.y * gridDim.x + blockIdx.x) * blockDim.x + threadIdx.x;
  if (i < n) v[i] = 0;
}
void run(float *v, int n) {
  int blocks = (n + 255) / 256;
  zero<<<dim3(1024, (blocks + 1023) / 1024), 256>>>(v, n);
}
} // namespace grid_folded_into_two_axes

namespace advanced_pointer {
__global__ void zero(float *v, int n) {
  v += blockIdx.x * blockDim.x;
  // WARN: past the end of
  v[threadIdx.x] = 0;
}
void run(float *v, int n) { zero<<<(n + 255) / 256, 256>>>(v, n); }
} // namespace advanced_pointer

namespace advanced_pointer_and_count {
__global__ void zero(float *v, int n) {
  v += blockIdx.x * blockDim.x;
  n -= blockIdx.x * blockDim.x;
  if ((int)threadIdx.x < n) v[threadIdx.x] = 0;
}
void run(float *v, int n) { zero<<<(n + 255) / 256, 256>>>(v, n); }
} // namespace advanced_pointer_and_count

namespace pointer_compared_with_end {
__global__ void zero(float *begin, float *end) {
  float *p = begin + blockIdx.x * blockDim.x + threadIdx.x;
  if (p < end) *p = 0;
}
void run(float *v, int n) { zero<<<(n + 255) / 256, 256>>>(v, v + n); }
} // namespace pointer_compared_with_end

namespace index_from_helper {
__device__ int2 pixel() {
  return make_int2(blockIdx.x * blockDim.x + threadIdx.x, blockIdx.y * blockDim.y + threadIdx.y);
}
__global__ void zero(float *m, int w, int h) {
  int2 p = pixel();
  if (p.y >= h) return;
  // WARN: 'm'
  m[p.y * w + p.x] = p.x;
}
void run(float *m, int w, int h) { zero<<<dim3((w + 7) / 8, (h + 7) / 8), dim3(8, 8)>>>(m, w, h); }
} // namespace index_from_helper

namespace index_from_thread_block {
__global__ void zero(float *v, int n) {
  cg::thread_block block = cg::this_thread_block();
  int i = block.group_index().x * block.size() + block.thread_rank();
  // WARN: past the end of 'v'
  // FIXED: if (i >= n) return;
  v[i] = 0;
}
void run(float *v, int n) { zero<<<(n + 255) / 256, 256>>>(v, n); }
} // namespace index_from_thread_block

namespace index_from_tile {
__global__ void zero(float *perRow, int rows) {
  auto warp = cg::tiled_partition<32>(cg::this_thread_block());
  int row = blockIdx.x * warp.meta_group_size() + warp.meta_group_rank();
  // WARN: past the end of 'perRow'
  // FIXED: if (row >= rows) return;
  if (warp.thread_rank() == 0) perRow[row] = 0;
}
void run(float *v, int rows) { zero<<<(rows + 3) / 4, 128>>>(v, rows); }
} // namespace index_from_tile

namespace stride_from_grid_group {
__global__ void zero(float *v, int n) {
  cg::grid_group grid = cg::this_grid();
  for (auto i = grid.thread_rank(); i < n; i += grid.size()) v[i] = 0;
}
void run(float *v, int n) { zero<<<(n + 255) / 256, 256>>>(v, n); }
} // namespace stride_from_grid_group

namespace read_through_ldg {
__global__ void total(float *sum, const float *v, int n) {
  // WARN: read past the end of 'v'
  atomicAdd(sum, __ldg(v + blockIdx.x * blockDim.x + threadIdx.x));
}
void run(float *sum, float *v, int n) { total<<<(n + 255) / 256, 256>>>(sum, v, n); }
} // namespace read_through_ldg

// Neither launch has the number of elements to pass on, so there is no fix.
namespace grid_for_more_than_the_buffer {
template <typename Body> __global__ void forEach(int end, Body body) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  // WARN: the guard tests the wrong extent, so threads write past the end of 'v'
  if (i < end) body(i);
}
__global__ void number(float *v) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  // WARN: threads beyond the data write past the end of 'v'
  v[i] = i;
}
void run() {
  float *v;
  cudaMalloc(&v, 777 * sizeof(float));
  int padded = (777 + 127) / 128 * 128;
  forEach<<<padded / 128, 128>>>(padded, [=] __device__(int i) { v[i] = 0; });
  number<<<7, 128>>>(v);
}
} // namespace grid_for_more_than_the_buffer
