// Blocks over the limits that all current targets share.
// RUN: %check_cuda %s %t --fix-notes

#include <algorithm>
#include <array>
#include <cassert>
#include <cmath>
#include <tuple>

__global__ void idle() {}

namespace at_the_limits {
void run() {
  idle<<<1, 1024>>>();
  idle<<<1, dim3(1, 1024)>>>();
  idle<<<1, dim3(4, 4, 64)>>>();
}
} // namespace at_the_limits

namespace product_of_three_axes {
void run() {
  // WARN: block of 4096 threads (16 x 16 x 16) exceeds the limit of 1024
  idle<<<1, dim3(16, 16, 16)>>>();
}
} // namespace product_of_three_axes

namespace long_z {
void run() {
  // WARN: block.z {{.*}}65{{.*}} 64
  idle<<<1, dim3(1, 1, 65)>>>();
}
} // namespace long_z

namespace zero_axis {
void run() {
  // WARN: block.z is 0
  idle<<<1, dim3(16, 16, 0)>>>();
}
} // namespace zero_axis

namespace quotient_of_zero {
void run() {
  int width = 512;
  // WARN: block.y is 0
  idle<<<1, dim3(width, 256 / width)>>>();
}
} // namespace quotient_of_zero

namespace negative_default {
struct Settings {
  int threads = -1;
};
void run() {
  Settings settings;
  // WARN: -1
  idle<<<1, settings.threads>>>();
}
} // namespace negative_default

namespace default_replaced {
void run(int threads = -1) {
  if (threads <= 0) threads = 256;
  idle<<<1, threads>>>();
}
void caller() { run(); }
} // namespace default_replaced

namespace macro_without_parentheses {
#define EDGE 16 + 32
void run() {
  // WARN: 2304 threads
  idle<<<1, dim3(EDGE, EDGE)>>>();
}
} // namespace macro_without_parentheses

namespace max_for_min {
void run(int n) {
  assert(n <= 4096);
  // WARN: exceeds the limit of 1024
  idle<<<1, std::max(n, 1024)>>>();
}
} // namespace max_for_min

namespace each_axis_capped_alone {
void launch(int w, int h) {
  // WARN: exceeds the limit of 1024
  idle<<<1, dim3(std::min(w, 1024), std::min(h, 1024))>>>();
}
void run() { launch(640, 480); }
} // namespace each_axis_capped_alone

namespace second_axis_takes_what_is_left {
void launch(int w, int h) {
  int x = std::min(w, 1024);
  idle<<<1, dim3(x, std::min(h, 1024 / x))>>>();
}
void run() { launch(640, 480); }
} // namespace second_axis_takes_what_is_left

namespace next_power_of_two {
unsigned nextPowerOfTwo(unsigned v) {
  --v;
  for (int shift = 1; shift < 32; shift *= 2) v |= v >> shift;
  return v + 1;
}
void run() {
  // WARN: 2048 threads
  idle<<<1, nextPowerOfTwo(1025)>>>();
}
} // namespace next_power_of_two

namespace tuning_sweep {
void run() {
  for (int threads = 32; threads <= 2048; threads <<= 1)
    // WARN: 2048 threads
    idle<<<1, threads>>>();
}
} // namespace tuning_sweep

namespace tuning_list {
void run() {
  for (int threads : {128, 512, 1536})
    // WARN: 1536 threads
    idle<<<1, threads>>>();
}
} // namespace tuning_list

namespace tuning_table {
const dim3 shapes[] = {{16, 16}, {32, 32}, {64, 32}};
void run() {
  for (int i = 0; i < 3; ++i)
    // WARN: 2048 threads
    idle<<<1, shapes[i]>>>();
}
} // namespace tuning_table

namespace sweep_skips_what_is_too_large {
void run() {
  for (int x = 8; x <= 64; x *= 2)
    for (int y = 8; y <= 64; y *= 2) {
      if (x * y > 1024) continue;
      idle<<<1, dim3(x, y)>>>();
    }
}
} // namespace sweep_skips_what_is_too_large

namespace arm_of_a_conditional {
void run(int cols) {
  // WARN: 2048 threads
  idle<<<1, cols < 4096 ? 256 : 2048>>>();
}
} // namespace arm_of_a_conditional

namespace unbounded {
void run(int cols) { idle<<<1, cols>>>(); }
} // namespace unbounded

namespace structured_binding {
std::tuple<dim3, dim3> shape(int heads) { return {dim3(1), dim3(128, heads)}; }
void run() {
  auto [grid, block] = shape(12);
  // WARN: 1536 threads
  idle<<<grid, block>>>();
}
} // namespace structured_binding

namespace set_by_constructor {
struct Plan {
  dim3 block;
  Plan(int warps) : block(32, warps) {}
  void launch() const {
    // WARN: 1280 threads
    idle<<<1, block>>>();
  }
};
void run() { Plan(40).launch(); }
} // namespace set_by_constructor

namespace global_that_nothing_changes {
static int threads = 2000;
void run() {
  // WARN: 2000 threads
  idle<<<1, threads>>>();
}
} // namespace global_that_nothing_changes

namespace global_set_elsewhere {
int threads = 0;
void configure(int n) { threads = n; }
void run() { idle<<<1, threads>>>(); }
} // namespace global_set_elsewhere

namespace threads_per_multiprocessor {
void run() {
  int threads;
  cudaDeviceGetAttribute(&threads, cudaDevAttrMaxThreadsPerMultiProcessor, 0);
  // WARN: exceeds the limit of 1024
  // NOTE: maxThreadsPerBlock
  idle<<<1, threads>>>();
}
} // namespace threads_per_multiprocessor

namespace threads_per_block {
void run() {
  cudaDeviceProp device;
  cudaGetDeviceProperties(&device, 0);
  idle<<<1, device.maxThreadsPerBlock>>>();
  idle<<<1, device.maxThreadsPerMultiProcessor / 4>>>();
  int edge = std::sqrt(device.maxThreadsPerBlock);
  idle<<<1, dim3(edge, edge)>>>();
}
} // namespace threads_per_block

namespace occupancy_on_both_axes {
void run() {
  int blocks, threads;
  cudaOccupancyMaxPotentialBlockSize(&blocks, &threads, idle);
  idle<<<blocks, threads>>>();
}
} // namespace occupancy_on_both_axes

namespace over_launch_bounds {
template <int Warps> __global__ void __launch_bounds__(Warps * 32) bounded() {}
void run() {
  bounded<8><<<1, dim3(32, 8)>>>();
  // WARN: 256 threads {{.*}}__launch_bounds__ of 128
  // NOTE: declared here
  bounded<4><<<1, dim3(32, 8)>>>();
}
} // namespace over_launch_bounds

namespace bounds_on_a_declaration {
__global__ void __launch_bounds__(256, 2) bounded();
void run(bool wide) {
  // WARN: 512 threads {{.*}}__launch_bounds__ of 256
  bounded<<<1, wide ? 512 : 256>>>();
}
} // namespace bounds_on_a_declaration

namespace bounds_depend_on_the_target {
#if __CUDA_ARCH__ >= 800
#define MOST_THREADS 512
#else
#define MOST_THREADS 128
#endif
__global__ void __launch_bounds__(MOST_THREADS) bounded() {}
void run(int major) { bounded<<<1, major >= 8 ? 512 : 128>>>(); }
} // namespace bounds_depend_on_the_target

namespace grid_follows_the_block {
__global__ void zero(float *m, int w, int h) {
  int x = blockIdx.x * blockDim.x + threadIdx.x;
  int y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x < w && y < h) m[y * w + x] = 0;
}
void run(float *m, int w, int h) {
  const int edge = 64;
  dim3 block(edge, edge);
  // WARN: 4096 threads
  // NOTE: assuming that any block that covers the same data will do
  // FIXED: edge = 32;
  zero<<<dim3((w + edge - 1) / edge, (h + edge - 1) / edge), block>>>(m, w, h);
}
} // namespace grid_follows_the_block

// A smaller block would leave half of the data, so none is offered.
namespace grid_would_fall_short {
__global__ void zero(float *v) { v[blockIdx.x * blockDim.x + threadIdx.x] = 0; }
void run(float *v) {
  // WARN: 2048 threads
  zero<<<4, 2048>>>(v);
}
} // namespace grid_would_fall_short
