// RUN: %check_cuda %s %t --option=CudaArch=sm_11 --tag=old
// RUN: %check_cuda %s %t --option=CudaArch=sm_35

#include <cstdio>

namespace double_precision {
// WARN(old): needs sm_13
__global__ void halve(double *v) { v[threadIdx.x] /= 2; }
void run(double *v) { halve<<<1, 32>>>(v); }
} // namespace double_precision

namespace double_only_on_the_host {
__global__ void scale(float *v, float factor) { v[threadIdx.x] *= factor; }
void run(float *v, double factor) { scale<<<1, 32>>>(v, factor / 3); }
} // namespace double_only_on_the_host

namespace double_literal {
__global__ void halve(float *v) { v[threadIdx.x] *= 0.5; }
void run(float *v) { halve<<<1, 32>>>(v); }
} // namespace double_literal

namespace global_atomic {
__global__ void count(int *total) { atomicAdd(total, 1); }
void run(int *total) { count<<<1, 32>>>(total); }
} // namespace global_atomic

namespace shared_atomic {
__global__ void count(int *total) {
  __shared__ int mine;
  mine = 0;
  __syncthreads();
  // WARN(old): needs sm_12
  atomicAdd(&mine, 1);
  __syncthreads();
  *total = mine;
}
void run(int *total) { count<<<1, 32>>>(total); }
} // namespace shared_atomic

namespace float_atomic {
// WARN(old): needs sm_20
__global__ void sum(float *total) { atomicAdd(total, 1.f); }
void run(float *total) { sum<<<1, 32>>>(total); }
} // namespace float_atomic

namespace printing {
// WARN(old): needs sm_20
__global__ void greet() { printf("hello\n"); }
void run() { greet<<<1, 1>>>(); }
} // namespace printing

namespace shuffle {
// WARN(old): needs sm_30
__global__ void spread(int *v) { v[threadIdx.x] = __shfl_sync(~0u, *v, 0); }
void run(int *v) { spread<<<1, 32>>>(v); }
} // namespace shuffle
