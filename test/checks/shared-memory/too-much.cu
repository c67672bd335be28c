// RUN: %check_cuda %s %t --fix-notes --option=CudaArch=sm_75,sm_80

#include <cassert>

constexpr int KiB = 1024;
constexpr auto MaxDynamic = cudaFuncAttributeMaxDynamicSharedMemorySize;

// An opt-in in one function may serve another, so each scenario has its own instantiation.
template <int Id> __global__ void stage(float *v) {
  extern __shared__ float s[];
  s[threadIdx.x] = v[threadIdx.x];
  __syncthreads();
  v[threadIdx.x] = s[0];
}

namespace at_the_default_limit {
void run(float *v) { stage<0><<<1, 32, 48 * KiB>>>(v); }
} // namespace at_the_default_limit

namespace no_opt_in {
void run(float *v) {
  // WARN: 49153 bytes {{.*}} 49152 {{.*}}without opting in
  // NOTE: assuming that a failure should end the program
  // FIXED: cudaFuncSetAttribute(stage<1>, cudaFuncAttributeMaxDynamicSharedMemorySize, 48 * KiB + 1)
  stage<1><<<1, 32, 48 * KiB + 1>>>(v);
}
} // namespace no_opt_in

namespace opted_in {
void run(float *v) {
  cudaFuncSetAttribute(stage<2>, MaxDynamic, 64 * KiB);
  stage<2><<<1, 32, 64 * KiB>>>(v);
}
} // namespace opted_in

namespace opt_in_too_small {
void run(float *v) {
  cudaFuncSetAttribute(stage<3>, MaxDynamic, 50 * KiB);
  // WARN: 61440 bytes {{.*}} 51200
  stage<3><<<1, 32, 60 * KiB>>>(v);
}
} // namespace opt_in_too_small

namespace opt_in_for_another_instantiation {
void run(float *v) {
  cudaFuncSetAttribute(stage<4>, MaxDynamic, 60 * KiB);
  // WARN: without opting in
  // NOTE: this opt-in is for
  // NOTE: assuming that a failure should end the program
  // FIXED: if (cudaError_t cudaFailure = cudaFuncSetAttribute(stage<5>, cudaFuncAttributeMaxDynamicSharedMemorySize, 60 * KiB)) {
  // FIXED: fprintf(stderr, "%s:%d: %s\n", __FILE__, __LINE__,
  // FIXED: cudaGetErrorString(cudaFailure));
  // FIXED: abort();
  stage<5><<<1, 32, 60 * KiB>>>(v);
}
} // namespace opt_in_for_another_instantiation

namespace carveout_is_no_opt_in {
void run(float *v) {
  cudaFuncSetAttribute(stage<6>, cudaFuncAttributePreferredSharedMemoryCarveout, 100);
  cudaFuncSetCacheConfig(stage<6>, cudaFuncCachePreferShared);
  // WARN: without opting in
  // NOTE: assuming that a failure should end the program
  // FIXED: if (cudaError_t cudaFailure = cudaFuncSetAttribute(stage<6>, cudaFuncAttributeMaxDynamicSharedMemorySize, 60 * KiB)) {
  // FIXED: fprintf(stderr, "%s:%d: %s\n", __FILE__, __LINE__,
  // FIXED: cudaGetErrorString(cudaFailure));
  // FIXED: abort();
  stage<6><<<1, 32, 60 * KiB>>>(v);
}
} // namespace carveout_is_no_opt_in

namespace opt_in_by_a_wrapper {
template <class Kernel> void launch(Kernel kernel, int bytes, float *v) {
  if (bytes > 48 * KiB) cudaFuncSetAttribute(kernel, MaxDynamic, bytes);
  kernel<<<1, 32, bytes>>>(v);
}
void run(float *v) { launch(stage<8>, 60 * KiB, v); }
} // namespace opt_in_by_a_wrapper

namespace opt_in_threshold_too_high {
void launch(float *v, int bytes) {
  if (bytes > 64 * KiB) cudaFuncSetAttribute(stage<9>, MaxDynamic, bytes);
  // WARN: 61440 bytes
  // NOTE: assuming that the kernel's other launches opt in for themselves
  // FIXED: if (cudaError_t cudaFailure = cudaFuncSetAttribute(stage<9>, cudaFuncAttributeMaxDynamicSharedMemorySize, bytes)) {
  // FIXED: fprintf(stderr, "%s:%d: %s\n", __FILE__, __LINE__,
  // FIXED: cudaGetErrorString(cudaFailure));
  // FIXED: abort();
  stage<9><<<1, 32, bytes>>>(v);
}
void run(float *v) { launch(v, 60 * KiB); }
} // namespace opt_in_threshold_too_high

namespace opt_in_from_a_table {
void prepare() {
  for (auto kernel : {stage<10>, stage<11>}) cudaFuncSetAttribute(kernel, MaxDynamic, 60 * KiB);
}
void run(float *v) { stage<11><<<1, 32, 60 * KiB>>>(v); }
} // namespace opt_in_from_a_table

namespace over_the_smaller_target {
void run(float *v) {
  cudaFuncSetAttribute(stage<12>, MaxDynamic, 96 * KiB);
  // WARN: 98304 bytes {{.*}} 65536 {{.*}}sm_75
  stage<12><<<1, 32, 96 * KiB>>>(v);
}
} // namespace over_the_smaller_target

namespace sized_for_the_device {
void run(float *v) {
  cudaDeviceProp device;
  cudaGetDeviceProperties(&device, 0);
  int bytes = device.major >= 8 ? 160 * KiB : 64 * KiB;
  cudaFuncSetAttribute(stage<13>, MaxDynamic, bytes);
  stage<13><<<1, 32, bytes>>>(v);
  stage<14><<<1, 32, device.sharedMemPerBlock>>>(v);
}
} // namespace sized_for_the_device

namespace all_of_the_opt_in_limit_without_one {
void run(float *v) {
  cudaDeviceProp device;
  cudaGetDeviceProperties(&device, 0);
  // WARN: without opting in
  // NOTE: assuming that the kernel's other launches opt in for themselves
  // FIXED: if (cudaError_t cudaFailure = cudaFuncSetAttribute(stage<15>, cudaFuncAttributeMaxDynamicSharedMemorySize, device.sharedMemPerBlockOptin)) {
  // FIXED: fprintf(stderr, "%s:%d: %s\n", __FILE__, __LINE__,
  // FIXED: cudaGetErrorString(cudaFailure));
  // FIXED: abort();
  stage<15><<<1, 32, device.sharedMemPerBlockOptin>>>(v);
}
} // namespace all_of_the_opt_in_limit_without_one

namespace accepted_width_too_large {
void run(float *v, int cols) {
  assert(cols >= 32 && cols <= 16384);
  // WARN: without opting in
  // NOTE: assuming that the kernel's other launches opt in for themselves
  // FIXED: if (cudaError_t cudaFailure = cudaFuncSetAttribute(stage<16>, cudaFuncAttributeMaxDynamicSharedMemorySize, cols * sizeof(float))) {
  // FIXED: fprintf(stderr, "%s:%d: %s\n", __FILE__, __LINE__,
  // FIXED: cudaGetErrorString(cudaFailure));
  // FIXED: abort();
  stage<16><<<1, 32, cols * sizeof(float)>>>(v);
}
} // namespace accepted_width_too_large

namespace static_and_dynamic_add_up {
__global__ void both(float *v) {
  __shared__ float fixed[8192];
  extern __shared__ float extra[];
  fixed[threadIdx.x] = extra[threadIdx.x] = v[threadIdx.x];
  __syncthreads();
  v[threadIdx.x] = fixed[0] + extra[1];
}
void run(float *v) {
  // WARN: 53248 bytes
  // NOTE: 32768 bytes of them are static
  // NOTE: assuming that a failure should end the program
  // FIXED: if (cudaError_t cudaFailure = cudaFuncSetAttribute(both, cudaFuncAttributeMaxDynamicSharedMemorySize, 20 * KiB)) {
  // FIXED: fprintf(stderr, "%s:%d: %s\n", __FILE__, __LINE__,
  // FIXED: cudaGetErrorString(cudaFailure));
  // FIXED: abort();
  both<<<1, 32, 20 * KiB>>>(v);
}
} // namespace static_and_dynamic_add_up
