// Indices that come through pointers, helpers and cooperative groups.
// RUN: %check_cuda %s %t

#include <cooperative_groups.h>

namespace cg = cooperative_groups;

namespace advanced_pointer {
__global__ void zero(float *v, int n) {
  v += blockIdx.x * blockDim.x;
  // WARN: threads beyond the 1000 items write to 'v'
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
  // WARN: threads beyond the 1000 items write to 'v'
  // FIXED: if (i >= n) return;
  v[i] = 0;
}
void run(float *v, int n) { zero<<<(n + 255) / 256, 256>>>(v, n); }
} // namespace index_from_thread_block

namespace index_from_tile {
__global__ void zero(float *perRow, int rows) {
  auto warp = cg::tiled_partition<32>(cg::this_thread_block());
  int row = blockIdx.x * warp.meta_group_size() + warp.meta_group_rank();
  // WARN: threads beyond the 1001 items write to 'perRow'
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
  // WARN: threads beyond the 1000 items read 'v'
  atomicAdd(sum, __ldg(v + blockIdx.x * blockDim.x + threadIdx.x));
}
void run(float *sum, float *v, int n) { total<<<(n + 255) / 256, 256>>>(sum, v, n); }
} // namespace read_through_ldg
