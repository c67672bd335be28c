// Blocks that come through conditionals, structs and globals.
// RUN: %check_cuda %s %t --fix-notes

#include <tuple>

__global__ void idle() {}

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
