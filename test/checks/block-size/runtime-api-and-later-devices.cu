// Blocks that depend on the runtime: its macros, the device's version and its suggestions.
// RUN: %check_cuda %s %t --option=CudaArch=sm_80 -- -DCUDA_API_PER_THREAD_DEFAULT_STREAM

__global__ void idle() {}

namespace per_thread_stream {
void run() {
  // WARN: 1025 threads
  cudaLaunchKernel((const void *)idle, 1, 1025, nullptr, 0, 0);
}
} // namespace per_thread_stream

namespace ptx_runs_on_later_devices {
void run() {
  cudaDeviceProp device;
  cudaGetDeviceProperties(&device, 0);
  if (device.major > 8)
    // WARN: 1536 threads
    idle<<<1, 1536>>>();
}
} // namespace ptx_runs_on_later_devices

namespace but_not_on_earlier_ones {
void run() {
  cudaDeviceProp device;
  cudaGetDeviceProperties(&device, 0);
  if (device.major < 8)
    idle<<<1, 1536>>>();
}
} // namespace but_not_on_earlier_ones

namespace suggestion_respects_the_bounds {
__global__ void __launch_bounds__(64) narrow() {}
void run() {
  int blocks, threads;
  cudaOccupancyMaxPotentialBlockSize(&blocks, &threads, narrow);
  narrow<<<blocks, threads>>>();
}
} // namespace suggestion_respects_the_bounds
