// Blocks over a kernel's __launch_bounds__.
// RUN: %check_cuda %s %t --fix-notes

namespace over_launch_bounds {
template <int Warps> __global__ void __launch_bounds__(Warps * 32) bounded() {}
void run() {
  bounded<8><<<1, dim3(32, 8)>>>();
  // WARN: 256 threads {{.*}}__launch_bounds__ of 128
  // NOTE: declared here
  bounded<4><<<1, dim3(32, 8)>>>();
}
} // namespace over_launch_bounds

namespace bounds_on_a_declaration {
__global__ void __launch_bounds__(256, 2) bounded();
void run(bool wide) {
  // WARN: 512 threads {{.*}}__launch_bounds__ of 256
  bounded<<<1, wide ? 512 : 256>>>();
}
} // namespace bounds_on_a_declaration

namespace bounds_depend_on_the_target {
#if __CUDA_ARCH__ >= 800
#define MOST_THREADS 512
#else
#define MOST_THREADS 128
#endif
__global__ void __launch_bounds__(MOST_THREADS) bounded() {}
void run(int major) { bounded<<<1, major >= 8 ? 512 : 128>>>(); }
} // namespace bounds_depend_on_the_target
