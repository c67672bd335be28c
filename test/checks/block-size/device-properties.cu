// Blocks that are computed from the device's properties.
// RUN: %check_cuda %s %t --fix-notes

#include <cmath>

__global__ void idle() {}

namespace threads_per_multiprocessor {
void run() {
  int threads;
  cudaDeviceGetAttribute(&threads, cudaDevAttrMaxThreadsPerMultiProcessor, 0);
  // WARN: exceeds the limit of 1024
  // NOTE: maxThreadsPerBlock
  idle<<<1, threads>>>();
}
} // namespace threads_per_multiprocessor

namespace threads_per_block {
void run() {
  cudaDeviceProp device;
  cudaGetDeviceProperties(&device, 0);
  idle<<<1, device.maxThreadsPerBlock>>>();
  idle<<<1, device.maxThreadsPerMultiProcessor / 4>>>();
  int edge = std::sqrt(device.maxThreadsPerBlock);
  idle<<<1, dim3(edge, edge)>>>();
}
} // namespace threads_per_block

namespace occupancy_on_both_axes {
void run() {
  int blocks, threads;
  cudaOccupancyMaxPotentialBlockSize(&blocks, &threads, idle);
  idle<<<blocks, threads>>>();
}
} // namespace occupancy_on_both_axes
