// Blocks that are empty, or over the limits that all current targets share.
// RUN: %check_cuda %s %t --fix-notes

#include <algorithm>
#include <cassert>
#include <cmath>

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
