// RUN: %check_cuda %s %t
// RUN: %check_cuda %s %t --option=CudaStrict=true --tag=strict

#include <algorithm>
#include <cassert>
#include <cmath>
#include <cstdint>
#include <stdexcept>
#include <vector>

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

namespace zero_for_an_unused_axis {
void run() {
  // WARN: grid.y is 0
  idle<<<dim3(64, 0, 0), 32>>>();
}
} // namespace zero_for_an_unused_axis

namespace small_input_rounds_to_nothing {
void run() {
  const int n = 100;
  // WARN: grid.x is 0
  idle<<<n / 128, 128>>>();
}
} // namespace small_input_rounds_to_nothing

namespace empty_remainder {
void run() {
  const int n = 4096, chunk = 1024;
  // WARN: grid.x is 0
  idle<<<(n % chunk + 255) / 256, 256>>>();
}
} // namespace empty_remainder

namespace remainder_only_if_any {
void run(int n) {
  if (int rest = n % 1024; rest > 0) idle<<<(rest + 255) / 256, 256>>>();
}
} // namespace remainder_only_if_any

namespace halved_to_nothing {
void run() {
  for (int n = 4096; n > 1; n /= 2)
    // WARN: grid.x is 0
    idle<<<n / 256, 256>>>();
}
} // namespace halved_to_nothing

namespace size_read_before_it_is_set {
struct Mesh {
  int cells = 0;
  int blocks = (cells + 127) / 128;
};
void run() {
  Mesh mesh;
  mesh.cells = 5000;
  // WARN: grid.x is 0
  idle<<<mesh.blocks, 128>>>();
}
} // namespace size_read_before_it_is_set

namespace filled_vector {
void run() {
  std::vector<int> work;
  for (int i = 0; i < 1000; ++i) work.push_back(i);
  idle<<<(work.size() + 63) / 64, 64>>>();
}
} // namespace filled_vector

namespace count_copied_back {
void run(const int *onDevice) {
  int count = 0;
  cudaMemcpy(&count, onDevice, sizeof count, cudaMemcpyDeviceToHost);
  if (count > 0) idle<<<count, 64>>>();
}
} // namespace count_copied_back

namespace cut_to_32_bits {
void run() {
  size_t blocks = (size_t(1) << 32) + 5;
  // WARN: 4294967301 is cut to 5
  idle<<<blocks, 32>>>();
}
} // namespace cut_to_32_bits

namespace cut_to_16_bits {
void run() {
  int n = 20000000;
  uint16_t blocks = (n + 255) / 256;
  // WARN: 78125 is cut to 12589
  idle<<<blocks, 256>>>();
}
} // namespace cut_to_16_bits

namespace product_wraps {
void run() {
  unsigned w = 70000, h = 70000;
  // WARN: 4900000000 is cut to
  idle<<<(w * h + 255) / 256, 256>>>();
}
} // namespace product_wraps

namespace rounding_wraps {
void run() {
  unsigned n = UINT32_MAX - 10;
  // WARN: is cut to
  idle<<<(n + 255) / 256, 256>>>();
}
} // namespace rounding_wraps

namespace divided_before_narrowing {
void run() {
  int64_t n = 5000000000;
  idle<<<static_cast<unsigned>((n + 255) / 256), 256>>>();
}
} // namespace divided_before_narrowing

namespace uncapped_batch {
void run(int batch, int heads) {
  if (batch < 1 || heads < 1) return;
  // WARN(strict): grid.z
  idle<<<dim3(1, 1, batch * heads), 32>>>();
}
} // namespace uncapped_batch

namespace uncapped_parameter {
void run(int batch) {
  if (batch < 1) return;
  // WARN(strict): grid.y
  idle<<<dim3(8, batch), 32>>>();
}
} // namespace uncapped_parameter

namespace possibly_empty {
void run(const std::vector<float> &v) {
  // WARN(strict): grid.x is 0
  idle<<<(v.size() + 255) / 256, 256>>>();
}
} // namespace possibly_empty

namespace returns_when_empty {
void run(const std::vector<float> &v) {
  if (v.empty()) return;
  idle<<<(v.size() + 255) / 256, 256>>>();
}
} // namespace returns_when_empty

namespace at_least_one_block {
void run(int n) { idle<<<std::max(1, (n + 255) / 256), 256>>>(); }
} // namespace at_least_one_block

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
