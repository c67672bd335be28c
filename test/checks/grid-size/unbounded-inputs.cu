// Grids that are wrong only for inputs which nothing bounds.
// RUN: %check_cuda %s %t
// RUN: %check_cuda %s %t --option=CudaStrict=true --tag=strict

#include <algorithm>
#include <vector>

__global__ void idle() {}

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

namespace empty_only_for_no_data {
void run(const std::vector<float> &v) { idle<<<(v.size() + 255) / 256, 256>>>(); }
} // namespace empty_only_for_no_data

namespace test_lets_zero_in {
void run(int n) {
  if (n < 0) return;
  // WARN(strict): grid.x is 0
  idle<<<(n + 255) / 256, 256>>>();
}
} // namespace test_lets_zero_in

namespace returns_when_empty {
void run(const std::vector<float> &v) {
  if (v.empty()) return;
  idle<<<(v.size() + 255) / 256, 256>>>();
}
} // namespace returns_when_empty

namespace at_least_one_block {
void run(int n) { idle<<<std::max(1, (n + 255) / 256), 256>>>(); }
} // namespace at_least_one_block
