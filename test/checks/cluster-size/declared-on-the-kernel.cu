// REQUIRES: llvm-22
// RUN: %check_cuda %s %t -- --offload-arch=sm_90

template <int X, int Y = 1> __global__ void __cluster_dims__(X, Y, 1) idle() {}

namespace constant_grid {
void run() {
  idle<2, 2><<<dim3(4, 6), 32>>>();
  // WARN: grid.y is 1, which is no multiple of the cluster's 2
  idle<2, 2><<<24, 32>>>();
}
} // namespace constant_grid

namespace rounded_up_to_blocks {
void run(int n) {
  // WARN: no multiple of the cluster's 4
  idle<4><<<(n + 255) / 256, 256>>>();
}
} // namespace rounded_up_to_blocks

namespace rounded_up_to_clusters {
void run(int n) { idle<4><<<(n + 1023) / 1024 * 4, 256>>>(); }
} // namespace rounded_up_to_clusters

namespace capped_at_an_odd_number {
void run(int n) {
  int blocks = (n + 1023) / 1024 * 4;
  // WARN: grid.x is 65535
  idle<4><<<blocks < 65535 ? blocks : 65535, 256>>>();
}
} // namespace capped_at_an_odd_number
