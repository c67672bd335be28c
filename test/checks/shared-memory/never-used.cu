// RUN: %check_cuda %s %t --fix-notes
// RUN: %check_cuda %s %t --fix-notes --option=CudaStrict=true --tag=strict

namespace never_used {
__global__ void zero(float *v) { v[threadIdx.x] = 0; }
void run(float *v) {
  // WARN(strict): 512 bytes {{.*}} never uses
  // NOTE: assuming that it is not there to limit occupancy
  // FIXED: zero<<<1, 128>>>(v);
  zero<<<1, 128, 512>>>(v);
}
} // namespace never_used

namespace static_array_only {
__global__ void first(float *v) {
  __shared__ float part[128];
  part[threadIdx.x] = v[threadIdx.x];
  __syncthreads();
  *v = part[0];
}
void run(float *v, cudaStream_t stream) {
  // WARN(strict): never uses
  // NOTE: assuming that it is not there to limit occupancy
  // FIXED: first<<<1, 128, 0, stream>>>(v);
  first<<<1, 128, 128 * sizeof(float), stream>>>(v);
}
} // namespace static_array_only

namespace used_by_a_helper {
extern __shared__ float pool[];
__device__ float &slot() { return pool[threadIdx.x]; }
__global__ void keep(float *v) { slot() = *v; }
void run(float *v) { keep<<<1, 128, 512>>>(v); }
} // namespace used_by_a_helper

namespace body_out_of_sight {
__global__ void elsewhere(float *v);
void run(float *v) { elsewhere<<<1, 128, 512>>>(v); }
} // namespace body_out_of_sight
