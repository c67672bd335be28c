// Grids that are rounded down, and rounding that only looks like it.
// RUN: %check_cuda %s %t --fix-notes

#include <algorithm>
#include <cassert>
#include <cmath>

__global__ void zero(float *v, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) v[i] = 0;
}

namespace rounded_down {
void run(float *v, int n) {
  // WARN: no thread reaches
  // NOTE: rounds down
  // NOTE: assuming that the items that are left over are meant to be done
  // FIXED: (n + 256 - 1) / 256
  zero<<<n / 256, 256>>>(v, n);
}
} // namespace rounded_down

namespace rounded_down_without_guard {
__global__ void negate(float *v, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  v[i] = -v[i];
}
void run(float *v) {
  int n = 1000;
  // WARN: of 1000
  // NOTE: assuming that the items that are left over are meant to be done
  // FIXED: if (i >= n)
  // FIXED: (n + 256 - 1) / 256
  negate<<<n / 256, 256>>>(v, n);
}
} // namespace rounded_down_without_guard

namespace shifted_down {
void run(float *v) {
  int n = 1000;
  // WARN: of 1000
  zero<<<n >> 7, 128>>>(v, n);
}
} // namespace shifted_down

namespace ceil_of_integers {
void run(float *v, int n) {
  // WARN: no thread reaches
  // NOTE: ceil
  // FIXED: zero<<<ceilf(static_cast<double>(n) / 128), 128>>>(v, n);
  zero<<<ceilf(n / 128), 128>>>(v, n);
}
} // namespace ceil_of_integers

namespace ceil_of_a_cast_quotient {
void run(float *v, int n) {
  // WARN: no thread reaches
  // FIXED: zero<<<(int)std::ceil((float)(static_cast<double>(n) / 128)), 128>>>(v, n);
  zero<<<(int)std::ceil((float)(n / 128)), 128>>>(v, n);
}
} // namespace ceil_of_a_cast_quotient

namespace ceil_of_floats {
void run(float *v, int n) { zero<<<std::ceil(double(n) / 128), 128>>>(v, n); }
} // namespace ceil_of_floats

namespace plus_one_in_the_wrong_place {
void run(float *v, int n) {
  // WARN: no thread reaches
  // NOTE: assuming that the items that are left over are meant to be done
  // FIXED: zero<<<((n + 1) + 128 - 1) / 128, 128>>>(v, n);
  zero<<<(n + 1) / 128, 128>>>(v, n);
}
} // namespace plus_one_in_the_wrong_place

namespace at_least_one_block {
void run(float *v, int n) {
  // WARN: no thread reaches
  // NOTE: assuming that the items that are left over are meant to be done
  // FIXED: zero<<<std::max((n + 128 - 1) / 128, 1), 128>>>(v, n);
  zero<<<std::max(n / 128, 1), 128>>>(v, n);
}
} // namespace at_least_one_block

namespace incremented_for_the_remainder {
void run(float *v, int n) {
  int blocks = n / 128;
  if (blocks * 128 < n) ++blocks;
  zero<<<blocks, 128>>>(v, n);
}
} // namespace incremented_for_the_remainder

namespace macro_argument_not_parenthesised {
#define BLOCKS(n, per) (n + per - 1) / per
void run(float *v) {
  int n = 5000, shift = 7;
  zero<<<BLOCKS(n, (1 << shift)), 128>>>(v, n);
}
} // namespace macro_argument_not_parenthesised

namespace asserted_multiple {
void run(float *v, int n) {
  assert(n % 512 == 0);
  zero<<<n / 256, 256>>>(v, n);
}
} // namespace asserted_multiple

namespace asserted_multiple_too_small {
void run(float *v, int n) {
  assert(n % 32 == 0);
  // WARN: no thread reaches
  // NOTE: assuming that the items that are left over are meant to be done
  // FIXED: zero<<<(n + 256 - 1) / 256, 256>>>(v, n);
  zero<<<n / 256, 256>>>(v, n);
}
} // namespace asserted_multiple_too_small

namespace constant_multiple {
void run(float *v, int rows) { zero<<<rows * 768 / 256, 256>>>(v, rows * 768); }
} // namespace constant_multiple

namespace second_launch_takes_the_rest {
void run(float *v, int n) {
  int whole = n / 256;
  zero<<<whole, 256>>>(v, n);
  if (n % 256) zero<<<1, n % 256>>>(v + whole * 256, n % 256);
}
} // namespace second_launch_takes_the_rest

namespace second_launch_on_another_buffer {
void run(float *v, float *other) {
  int n = 1000;
  // WARN: of 1000
  // NOTE: assuming that the items that are left over are meant to be done
  // FIXED: zero<<<(n + 256 - 1) / 256, 256>>>(v, n);
  zero<<<n / 256, 256>>>(v, n);
  zero<<<4, 256>>>(other, n);
}
} // namespace second_launch_on_another_buffer
