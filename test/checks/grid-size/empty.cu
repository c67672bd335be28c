// Grids with no blocks along an axis.
// RUN: %check_cuda %s %t
// RUN: %check_cuda %s %t --option=CudaStrict=true --tag=strict

#include <vector>

__global__ void idle() {}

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
