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
