// A grid and a block in each other's places.
// RUN: %check_cuda %s %t --fix-notes

#include <algorithm>
#include <cmath>

__global__ void zero(float *v, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) v[i] = 0;
}

__global__ void zeroImage(float *m, int w, int h) {
  int x = blockIdx.x * blockDim.x + threadIdx.x;
  int y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x < w && y < h) m[y * w + x] = 0;
}

namespace threads_first {
void run(float *v, int n) {
  int threads = 256, blocks = (n + threads - 1) / threads;
  // WARN: the grid and the block are swapped
  // NOTE: assuming that each was meant for the other's place
  // FIXED: <<<blocks, threads>>>
  zero<<<threads, blocks>>>(v, n);
}
} // namespace threads_first

namespace names_are_swapped_but_not_values {
void run(float *v, int n) {
  int blocks = 256, threads = (n + blocks - 1) / blocks;
  zero<<<threads, blocks>>>(v, n);
}
} // namespace names_are_swapped_but_not_values

namespace not_also_an_oversized_block {
void run(float *v) {
  const int n = 1 << 20;
  // WARN: swapped
  // NOTE: assuming that each was meant for the other's place
  // FIXED: zero<<<n / 128, 128>>>(v, n);
  zero<<<128, n / 128>>>(v, n);
}
} // namespace not_also_an_oversized_block

namespace harmless_at_this_size {
void run(float *v) { zero<<<64, (1000 + 63) / 64>>>(v, 1000); }
} // namespace harmless_at_this_size

namespace two_axes {
void run(float *m, int w, int h) {
  dim3 block(16, 16), grid(std::ceil(w / 16.f), std::ceil(h / 16.f));
  // WARN: swapped
  // NOTE: assuming that each was meant for the other's place
  // FIXED: <<<grid, block>>>
  zeroImage<<<block, grid>>>(m, w, h);
}
} // namespace two_axes

namespace in_a_launch_call {
void run(float *v, int n) {
  void *arguments[] = {&v, &n};
  // WARN: swapped
  // NOTE: assuming that each was meant for the other's place
  // FIXED: cudaLaunchKernel((void *)zero, (n + 511) / 512, 512, arguments, 0, 0);
  cudaLaunchKernel((void *)zero, 512, (n + 511) / 512, arguments, 0, 0);
}
} // namespace in_a_launch_call

namespace in_a_wrappers_arguments {
template <class... Args> void launch(void (*kernel)(Args...), int grid, int block, Args... args) {
  kernel<<<grid, block>>>(args...);
}
void run(float *v, int n) {
  // WARN: swapped
  launch(zero, 256, (n + 255) / 256, v, n);
}
} // namespace in_a_wrappers_arguments

namespace in_a_structs_fields {
struct Shape {
  int blocks, threads;
};
Shape shapeFor(int n) { return {256, (n + 255) / 256}; }
void run(float *v, int n) {
  Shape shape = shapeFor(n);
  // WARN: swapped
  // NOTE: assuming that each was meant for the other's place
  // FIXED: zero<<<shape.threads, shape.blocks>>>(v, n);
  zero<<<shape.blocks, shape.threads>>>(v, n);
}
} // namespace in_a_structs_fields

namespace fixed_grid_and_capped_block {
__global__ void stride(float *v, int n) {
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x) v[i] = 0;
}
void run(float *v, int n) { stride<<<64, std::min((n + 63) / 64, 1024)>>>(v, n); }
} // namespace fixed_grid_and_capped_block

namespace tile_too_small_for_the_other_block {
__global__ void staged(float *v, int n) {
  __shared__ float tile[64];
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  tile[threadIdx.x] = 1;
  if (i < n) v[i] = tile[threadIdx.x];
}
void run(float *v) {
  int n = 1 << 20, blocks = (n + 127) / 128;
  // WARN: the grid and the block are swapped
  staged<<<128, blocks>>>(v, n);
}
} // namespace tile_too_small_for_the_other_block
