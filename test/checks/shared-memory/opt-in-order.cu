// An opt-in helps only if it succeeds, and if it comes first.
// RUN: %check_cuda %s %t --option=CudaArch=sm_86

#include <cuda.h>

constexpr int KiB = 1024;
constexpr auto MaxDynamic = cudaFuncAttributeMaxDynamicSharedMemorySize;

template <int Id> __global__ void stage(float *v) {
  extern __shared__ float s[];
  s[threadIdx.x] = v[threadIdx.x];
  __syncthreads();
  v[threadIdx.x] = s[0];
}

namespace late {
void run(float *v) {
  // WARN: 65536 bytes
  stage<0><<<1, 32, 64 * KiB>>>(v);
  cudaFuncSetAttribute(stage<0>, MaxDynamic, 64 * KiB);
}
} // namespace late

namespace more_than_the_target_has {
void run(float *v) {
  cudaFuncSetAttribute(stage<1>, MaxDynamic, 160 * KiB);
  // WARN: 65536 bytes
  stage<1><<<1, 32, 64 * KiB>>>(v);
}
} // namespace more_than_the_target_has

namespace a_failure_keeps_the_earlier_limit {
void run(float *v) {
  cudaFuncSetAttribute(stage<2>, MaxDynamic, 64 * KiB);
  cudaFuncSetAttribute(stage<2>, MaxDynamic, 160 * KiB);
  stage<2><<<1, 32, 64 * KiB>>>(v);
}
} // namespace a_failure_keeps_the_earlier_limit

namespace lowered_again {
void run(float *v) {
  cudaFuncSetAttribute(stage<3>, MaxDynamic, 90 * KiB);
  cudaFuncSetAttribute(stage<3>, MaxDynamic, 50 * KiB);
  // WARN: 65536 bytes {{.*}} 51200
  stage<3><<<1, 32, 64 * KiB>>>(v);
}
} // namespace lowered_again

namespace for_each_launch {
void run(float *v) {
  for (int bytes = 56 * KiB; bytes <= 72 * KiB; bytes += 8 * KiB) {
    cudaFuncSetAttribute(stage<4>, MaxDynamic, bytes);
    stage<4><<<1, 32, bytes>>>(v);
  }
}
} // namespace for_each_launch

namespace through_the_driver {
void run(float *v) {
  cudaFunction_t handle;
  cudaGetFuncBySymbol(&handle, (const void *)stage<5>);
  cuFuncSetAttribute(handle, CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES, 64 * KiB);
  stage<5><<<1, 32, 64 * KiB>>>(v);
}
} // namespace through_the_driver
