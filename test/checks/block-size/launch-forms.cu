// Every way to launch is read.
// RUN: %check_cuda %s %t

#include <functional>
#include <utility>

__global__ void idle(int) {}

namespace launch_kernel {
void run(int n) {
  void *arguments[] = {&n};
  cudaLaunchKernel((void *)idle, 1, 1024, arguments, 0, 0);
  // WARN: 1025 threads
  cudaLaunchKernel((void *)idle, 1, 1025, arguments, 0, 0);
  // WARN: 1026 threads
  cudaLaunchKernel(idle, 1, 1026, arguments);
}
} // namespace launch_kernel

namespace launch_kernel_ex {
void run(int n) {
  cudaLaunchConfig_t config{};
  config.gridDim = 1;
  config.blockDim = {32, 32, 1};
  cudaLaunchKernelEx(&config, idle, n);
  config.blockDim.z = 2;
  // WARN: 2048 threads
  cudaLaunchKernelEx(&config, idle, n);
  void *arguments[] = {&n};
  config.blockDim = 2048;
  // WARN: 2048 threads
  cudaLaunchKernelExC(&config, (void *)idle, arguments);
}
} // namespace launch_kernel_ex

namespace cooperative {
void run(int n) {
  void *arguments[] = {&n};
  // WARN: 1280 threads
  cudaLaunchCooperativeKernel((void *)idle, 1, 1280, arguments);
}
} // namespace cooperative

namespace macro {
#define LAUNCH(kernel, threads, ...) kernel<<<1, threads>>>(__VA_ARGS__)
void run() {
  LAUNCH(idle, 512, 0);
  // WARN: 1536 threads
  LAUNCH(idle, 1536, 0);
}
} // namespace macro

namespace lambda {
void run() {
  int warps = 8;
  auto launch = [&](int rows) {
    // WARN: 1280 threads
    idle<<<1, dim3(32 * warps, rows)>>>(0);
  };
  launch(4);
  launch(5);
}
} // namespace lambda

namespace generic_lambda {
template <class F> void withWidth(int width, F f) {
  if (width > 512)
    f(std::integral_constant<int, 2048>());
  else
    f(std::integral_constant<int, 512>());
}
void run(int width) {
  // WARN: 2048 threads
  withWidth(width, [](auto threads) { idle<<<1, decltype(threads)::value>>>(0); });
}
} // namespace generic_lambda

// One finding, however many instantiations are wrong.
namespace instantiations {
template <class T> void launch() {
  // WARN: exceeds the limit of 1024
  idle<<<1, 4096 / sizeof(T)>>>(0);
}
template void launch<char>();
template void launch<short>();
template void launch<float>();
} // namespace instantiations

namespace never_instantiated {
template <int Threads = 4096> void launch() { idle<<<1, Threads>>>(0); }
} // namespace never_instantiated

namespace variadic_wrapper {
template <class Kernel, class... Args> void launch(Kernel kernel, dim3 block, Args &&...args) {
  kernel<<<1, block>>>(std::forward<Args>(args)...);
}
void run() {
  launch(idle, 64, 0);
  // WARN: 1100 threads
  launch(idle, 1100, 0);
}
} // namespace variadic_wrapper

namespace kernel_as_template_argument {
__global__ void __launch_bounds__(64) narrow(int) {}
template <auto Kernel> void launch() {
  // WARN: __launch_bounds__ of 64
  Kernel<<<1, 128>>>(0);
}
void run() {
  launch<idle>();
  launch<narrow>();
}
} // namespace kernel_as_template_argument
