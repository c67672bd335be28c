// RUN: %check_cuda %s %t --fix-notes

#include <cooperative_groups.h>

__global__ void bump(float *v, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) v[i] += 1;
}

__global__ void bumpImage(float *m, int w, int h) {
  int x = blockIdx.x * blockDim.x + threadIdx.x;
  int y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x < w && y < h) m[y * w + x] += 1;
}

namespace block_axis_ignored {
void run(float *v, int n) {
  // WARN: block.y is 8{{.*}} never reads threadIdx.y
  bump<<<(n + 255) / 256, dim3(32, 8)>>>(v, n);
}
} // namespace block_axis_ignored

namespace grid_axis_ignored {
void run(float *v, int n) {
  int blocks = (n + 255) / 256;
  // WARN: never reads blockIdx.y
  bump<<<dim3(1024, (blocks + 1023) / 1024), 256>>>(v, n);
}
} // namespace grid_axis_ignored

namespace batch_ignored {
void run(float *m, int w, int h) {
  // WARN: grid.z is 3
  bumpImage<<<dim3((w + 7) / 8, (h + 7) / 8, 3), dim3(8, 8)>>>(m, w, h);
}
} // namespace batch_ignored

namespace blocks_ignored {
__global__ void bumpFirst(float *v, int n) {
  if (threadIdx.x < n) v[threadIdx.x] += 1;
}
void run(float *v, int n) {
  // WARN: never reads blockIdx.x
  bumpFirst<<<(n + 255) / 256, 256>>>(v, n);
}
} // namespace blocks_ignored

namespace threads_ignored {
__global__ void bumpBlock(float *v) { v[blockIdx.x] += 1; }
void run(float *v, int n) {
  bumpBlock<<<n, 1>>>(v);
  // WARN: never reads threadIdx.x
  bumpBlock<<<n, 32>>>(v);
}
} // namespace threads_ignored

namespace axis_never_launched {
void run(float *m, int w, int h) {
  // WARN: along y
  bumpImage<<<(w * h + 255) / 256, 256>>>(m, w, h);
}
} // namespace axis_never_launched

namespace depth_never_launched {
__global__ void bumpVolume(float *v, int n, int depth) {
  int i = blockIdx.x * blockDim.x + threadIdx.x, z = blockIdx.z;
  if (i < n && z < depth) v[z * n + i] += 1;
}
void run(float *v, int n) {
  // WARN: 5 items along z
  bumpVolume<<<(n + 63) / 64, 64>>>(v, n, 5);
}
} // namespace depth_never_launched

namespace flat_block_under_a_tiled_grid {
void run(float *m, int w, int h) {
  // WARN: no thread reaches [grid-coverage]
  bumpImage<<<dim3((w + 15) / 16, (h + 15) / 16), 16 * 16>>>(m, w, h);
}
} // namespace flat_block_under_a_tiled_grid

namespace single_row {
void run(float *m, int w) { bumpImage<<<(w + 255) / 256, 256>>>(m, w, 1); }
} // namespace single_row

namespace scaled_by_the_other_axis {
__global__ void zero(float *m, int w, int h) {
  // WARN: blockIdx.x is scaled by blockDim.y, which is 4
  // NOTE: assuming that it is the kernel and not the block that is wrong
  // FIXED: blockIdx.x * blockDim.x
  int x = blockIdx.x * blockDim.y + threadIdx.x;
  int y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x < w && y < h) m[y * w + x] = 0;
}
void run(float *m, int w, int h) { zero<<<dim3((w + 63) / 64, (h + 3) / 4), dim3(64, 4)>>>(m, w, h); }
} // namespace scaled_by_the_other_axis

namespace scaled_by_the_other_axis_of_a_square {
__global__ void zero(float *m, int w, int h) {
  int x = blockIdx.x * blockDim.x + threadIdx.x;
  int y = blockIdx.y * blockDim.x + threadIdx.y;
  if (x < w && y < h) m[y * w + x] = 0;
}
void run(float *m, int w, int h) { zero<<<dim3((w + 15) / 16, (h + 15) / 16), dim3(16, 16)>>>(m, w, h); }
} // namespace scaled_by_the_other_axis_of_a_square

namespace thread_x_used_twice {
__global__ void zero(float *m, int w, int h) {
  int x = blockIdx.x * blockDim.x + threadIdx.x;
  int y = blockIdx.y * blockDim.y + threadIdx.x;
  if (x < w && y < h) m[y * w + x] = 0;
}
void run(float *m, int w, int h) {
  // WARN: never reads threadIdx.y
  zero<<<dim3((w + 15) / 16, (h + 15) / 16), dim3(16, 16)>>>(m, w, h);
}
} // namespace thread_x_used_twice

namespace axis_read_but_not_used {
__global__ void bumpRows(float *m, int w, int h) {
  int x = blockIdx.x * blockDim.x + threadIdx.x;
  int y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x < w && y < h) m[x] += 1;
}
void run(float *m, int w) { bumpRows<<<(w + 15) / 16, 16>>>(m, w, 1); }
} // namespace axis_read_but_not_used

namespace rows_along_thread_y {
__global__ void zero(float *m, int rows) {
  int row = blockIdx.x * blockDim.y + threadIdx.y;
  if (row < rows) m[row * 32 + threadIdx.x] = 0;
}
void run(float *m, int rows) { zero<<<(rows + 3) / 4, dim3(32, 4)>>>(m, rows); }
} // namespace rows_along_thread_y

namespace flat_block_split_by_the_kernel {
__global__ void zero(float *m, int w, int h) {
  int x = blockIdx.x * 16 + threadIdx.x % 16, y = blockIdx.y * 16 + threadIdx.x / 16;
  if (x < w && y < h) m[y * w + x] = 0;
}
void run(float *m, int w, int h) { zero<<<dim3((w + 15) / 16, (h + 15) / 16), 256>>>(m, w, h); }
} // namespace flat_block_split_by_the_kernel

namespace rank_covers_every_axis {
__global__ void zero(float *v, int n) {
  auto i = cooperative_groups::this_grid().thread_rank();
  if (i < n) v[i] += 1;
}
void run(float *v, int n) { zero<<<(n + 255) / 256, dim3(16, 16)>>>(v, n); }
} // namespace rank_covers_every_axis

namespace unlaunched_axis_strides {
__global__ void zero(float *m, int w, int h) {
  int x = blockIdx.x * blockDim.x + threadIdx.x;
  for (int y = blockIdx.y; y < h; y += gridDim.y)
    if (x < w) m[y * w + x] = 0;
}
void run(float *m, int w, int h) { zero<<<(w + 63) / 64, 64>>>(m, w, h); }
} // namespace unlaunched_axis_strides

namespace lanes_from_assembly {
__global__ void zero(float *m) {
  unsigned lane;
  asm("mov.u32 %0, %%laneid;" : "=r"(lane));
  m[blockIdx.x * 32 + lane] = 0;
}
void run(float *m, int rows) { zero<<<rows, 32>>>(m); }
} // namespace lanes_from_assembly

namespace flat_block_for_a_tile {
__global__ void mark(float *m, int w, int h) {
  int x = blockIdx.x * 16 + threadIdx.x, y = blockIdx.y * 16 + threadIdx.y;
  if (x < w && y < h) m[y * w + x] = 1;
}
void run(float *m) {
  // WARN: has 64 items along y, but the block has no such axis
  mark<<<dim3(4, 4), 16 * 16>>>(m, 64, 64);
  mark<<<dim3(4, 4), dim3(16, 16)>>>(m, 64, 64);
}
} // namespace flat_block_for_a_tile

namespace blocks_for_threads {
__global__ void total(const float *v, float *sum) {
  __shared__ float parts[64];
  parts[threadIdx.x] = v[threadIdx.x];
  __syncthreads();
  if (threadIdx.x == 0) *sum = parts[0] + parts[1];
}
void run(float *v, float *sum) {
  // WARN: grid.x is 64, but 'total' never reads blockIdx.x
  total<<<64, 1>>>(v, sum);
  total<<<1, 64>>>(v, sum);
}
} // namespace blocks_for_threads
