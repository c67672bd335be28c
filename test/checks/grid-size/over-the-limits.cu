// Grids with more blocks along an axis than a target allows.
// RUN: %check_cuda %s %t
// RUN: %check_cuda %s %t --option=CudaStrict=true --tag=strict

#include <algorithm>
#include <stdexcept>

__global__ void idle() {}

namespace at_the_limits {
void run() { idle<<<dim3(2147483647, 65535, 65535), 1>>>(); }
} // namespace at_the_limits

namespace one_over_in_y {
void run() {
  // WARN: grid.y {{.*}}65536{{.*}} 65535
  idle<<<dim3(1, 1 << 16), 32>>>();
}
} // namespace one_over_in_y

namespace one_over_in_x {
void run() {
  // WARN: grid.x {{.*}}2147483648
  idle<<<1u << 31, 32>>>();
}
} // namespace one_over_in_x

namespace tall_matrix {
void launch(int rows, int cols) {
  if (rows < 1 || cols < 1) return;
  // WARN: grid.y
  idle<<<dim3((cols + 15) / 16, (rows + 15) / 16), dim3(16, 16)>>>();
}
void run() { launch(2000000, 8); }
} // namespace tall_matrix

namespace cap_is_one_too_high {
void run(int batch) {
  if (batch < 1) return;
  // WARN: grid.z {{.*}}65536
  idle<<<dim3(1, 1, std::min(batch, 65536)), 32>>>();
}
} // namespace cap_is_one_too_high

namespace accepted_range_too_wide {
void run(int batch) {
  if (batch < 1 || batch > 100000) throw std::invalid_argument("batch");
  // WARN: grid.y
  idle<<<dim3(1, batch), 32>>>();
}
} // namespace accepted_range_too_wide

namespace batches_in_slices {
void run(int batch) {
  for (int done = 0; done < batch; done += 65535)
    idle<<<dim3(1, 1, std::min(batch - done, 65535)), 32>>>();
}
} // namespace batches_in_slices

namespace folded_until_it_fits {
void run() {
  dim3 grid(1, 300000);
  while (grid.y > 65535) {
    grid.y = (grid.y + 1) / 2;
    grid.z *= 2;
  }
  idle<<<grid, 32>>>();
}
} // namespace folded_until_it_fits

namespace in_a_launch_configuration {
void run() {
  cudaLaunchConfig_t config = {};
  config.blockDim = 128;
  config.gridDim.x = 40;
  config.gridDim.z = 70000;
  // WARN: grid.z {{.*}}70000
  cudaLaunchKernelEx(&config, idle);
}
} // namespace in_a_launch_configuration
