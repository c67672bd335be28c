// Kernels and launches that need what one of the targets lacks.
// RUN: %check_cuda %s %t --option=CudaArch=sm_52,sm_90 -- --offload-arch=sm_90

#include <cooperative_groups.h>
#include <cuda_fp16.h>

namespace in_a_helper {
__device__ void add(int *total) {
  // WARN: needs sm_60
  atomicAdd_system(total, 1);
}
__global__ void sum(int *total) { add(total); }
void run(int *total) { sum<<<1, 32>>>(total); }
} // namespace in_a_helper

namespace fallback_under_cuda_arch {
__global__ void sum(double *total) {
#if __CUDA_ARCH__ >= 600
  atomicAdd(total, 1.0);
#else
  *total += 1;
#endif
}
void run(double *total) { sum<<<1, 1>>>(total); }
} // namespace fallback_under_cuda_arch

namespace never_launched {
__global__ void sum(double *total) { atomicAdd(total, 1.0); }
} // namespace never_launched

namespace host_tests_the_device {
__global__ void sum(double *total) { atomicAdd(total, 1.0); }
void run(double *total) {
  int major;
  cudaDeviceGetAttribute(&major, cudaDevAttrComputeCapabilityMajor, 0);
  if (major >= 6) sum<<<1, 32>>>(total);
}
} // namespace host_tests_the_device

namespace half_as_storage {
__global__ void twice(__half *v) { *v = __float2half(2 * __half2float(*v)); }
void run(__half *v) { twice<<<1, 1>>>(v); }
} // namespace half_as_storage

namespace dot_product {
__global__ void dot(int *v) {
  // WARN: needs sm_61
  *v = __dp4a(v[1], v[2], 0);
}
void run(int *v) { dot<<<1, 1>>>(v); }
} // namespace dot_product

namespace match {
__global__ void peers(unsigned *v) {
  // WARN: needs sm_70
  *v = __match_any_sync(~0u, *v);
}
void run(unsigned *v) { peers<<<1, 32>>>(v); }
} // namespace match

namespace warp_reduction {
__global__ void sum(unsigned *v) {
  // WARN: needs sm_80
  *v = __reduce_add_sync(~0u, *v);
}
void run(unsigned *v) { sum<<<1, 32>>>(v); }
} // namespace warp_reduction

namespace cooperative_launch {
__global__ void meet() {}
void run() {
  // WARN: needs sm_60
  cudaLaunchCooperativeKernel((void *)meet, 2, 32, nullptr);
}
} // namespace cooperative_launch

namespace cooperative_attribute {
__global__ void meet() {}
void run() {
  cudaLaunchAttribute attribute;
  attribute.id = cudaLaunchAttributeCooperative;
  attribute.val.cooperative = 1;
  cudaLaunchConfig_t config = {2, 32, 0, nullptr, &attribute, 1};
  // WARN: needs sm_60
  cudaLaunchKernelEx(&config, meet);
}
} // namespace cooperative_attribute

namespace cooperative_where_supported {
__global__ void meet() {}
void run() {
  cudaDeviceProp device;
  cudaGetDeviceProperties(&device, 0);
  if (device.cooperativeLaunch) cudaLaunchCooperativeKernel((void *)meet, 2, 32, nullptr);
}
} // namespace cooperative_where_supported
