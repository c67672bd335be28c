// Sizes joined by commas, in each place where a dim3 can be made.
// RUN: %check_cuda %s %t --fix-notes

#include <utility>
#include <vector>

__global__ void idle() {}

namespace chevrons {
void run(int n) {
  // WARN: dim3(1)
  // FIXED: <<<dim3(n / 512 + 1, 1, 1), 512>>>
  idle<<<(n / 512 + 1, 1, 1), 512>>>();
  // WARN: dim3(8)
  // FIXED: <<<1, dim3(32, 8)>>>
  idle<<<1, (32, 8)>>>();
}
} // namespace chevrons

namespace initialiser {
void run() {
  // WARN: dim3(4)
  // FIXED: block = dim3(16, 4);
  dim3 block = (16, 4);
  idle<<<1, block>>>();
}
} // namespace initialiser

namespace doubled_parentheses {
void run() {
  // WARN: dim3(4)
  // FIXED: dim3 block(dim3(16, 4));
  dim3 block((16, 4));
  idle<<<1, block>>>();
}
} // namespace doubled_parentheses

namespace assignment {
void run(bool flat) {
  dim3 block;
  // WARN: dim3(2)
  // NOTE: assuming that the kernel, and all else that uses this size, expects these axes
  // FIXED: block = dim3(8, 8, 2);
  if (!flat) block = (8, 8, 2);
  idle<<<1, block>>>();
}
} // namespace assignment

namespace argument {
void launch(const dim3 &grid) { idle<<<grid, 32>>>(); }
void run(int w, int h) {
  // WARN: dim3(h)
  // FIXED: launch(dim3(w, h));
  launch((w, h));
}
} // namespace argument

namespace launch_call {
void run() {
  // WARN: dim3(3)
  // FIXED: cudaLaunchKernel((void *)idle, dim3(5, 3), 32, nullptr, 0, 0);
  cudaLaunchKernel((void *)idle, (5, 3), 32, nullptr, 0, 0);
}
} // namespace launch_call

namespace returned {
dim3 gridFor(int w, int h) {
  // WARN: comma
  // NOTE: assuming that the kernel, and all else that uses this size, expects these axes
  // FIXED: return dim3(w / 8, h / 8);
  return (w / 8, h / 8);
}
} // namespace returned

namespace member_initialiser {
struct Plan {
  // WARN: dim3(8)
  // NOTE: assuming that the kernel, and all else that uses this size, expects these axes
  // FIXED: dim3 block = dim3(32, 8);
  dim3 block = (32, 8);
};
} // namespace member_initialiser

namespace aggregate {
struct Plan {
  dim3 grid, block;
};
// WARN: dim3(2)
// NOTE: assuming that the kernel, and all else that uses this size, expects these axes
// FIXED: Plan plan = {dim3(4, 2), 64};
Plan plan = {(4, 2), 64};
} // namespace aggregate

namespace cast {
void run() {
  // WARN: dim3(4)
  // FIXED: idle<<<(dim3)dim3(8, 4), 32>>>();
  idle<<<(dim3)(8, 4), 32>>>();
}
} // namespace cast

namespace through_auto {
void run() {
  // WARN: comma
  auto block = (16, 16);
  idle<<<1, block>>>();
}
} // namespace through_auto

namespace stored_in_an_integer {
void run() {
  // WARN: comma
  int threads = (16, 16);
  idle<<<1, threads>>>();
}
} // namespace stored_in_an_integer

namespace forwarded {
template <class Grid> void launch(Grid grid) { idle<<<grid, 32>>>(); }
void run() {
  // WARN: comma
  launch((6, 7));
}
} // namespace forwarded

namespace macro_argument {
#define LAUNCH(grid, block) idle<<<grid, block>>>()
void run() {
  // WARN: dim3(2)
  // FIXED: LAUNCH(dim3(4, 2), 32);
  LAUNCH((4, 2), 32);
}
} // namespace macro_argument

namespace whole_macro {
#define TILE (16, 8)
void run() {
  // WARN: dim3(8)
  // FIXED: idle<<<1, dim3 TILE>>>();
  idle<<<1, TILE>>>();
}
} // namespace whole_macro

namespace inside_a_macro {
#define LAUNCH_2D(x, y) idle<<<(x, y), 32>>>()
void run() {
  // WARN: comma
  LAUNCH_2D(4, 2);
}
} // namespace inside_a_macro

namespace template_reported_once {
template <int Edge> void launch() {
  // WARN: comma
  // FIXED: dim3(Edge, Edge)
  idle<<<1, (Edge, Edge)>>>();
}
template void launch<8>();
template void launch<16>();
} // namespace template_reported_once

namespace calls_as_values {
int blocksFor(int n) { return (n + 15) / 16; }
void run(int w, int h) {
  // WARN: comma
  // FIXED: idle<<<dim3(blocksFor(w), blocksFor(h)), 32>>>();
  idle<<<(blocksFor(w), blocksFor(h)), 32>>>();
}
} // namespace calls_as_values

namespace left_side_has_an_effect {
void run(int n, int &launches) {
  idle<<<(++launches, n), 32>>>();
  idle<<<((void)launches, n), 32>>>();
}
} // namespace left_side_has_an_effect

namespace other_commas {
template <int A, int B> constexpr int product = A * B;
void run() {
  idle<<<dim3{2, 2}, (product<4, 8>)>>>();
  dim3 grid, block;
  grid.x = 2, block.x = 32;
  for (int i = 1, j = 8; i < j; ++i, --j) idle<<<grid, block>>>();
}
} // namespace other_commas
