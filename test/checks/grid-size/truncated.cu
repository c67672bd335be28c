// Sizes that lose bits on their way into a grid.
// RUN: %check_cuda %s %t
// RUN: %check_cuda %s %t --option=CudaStrict=true --tag=strict

#include <cstdint>

__global__ void idle() {}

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
  // WARN: 4900000255 is cut to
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
