// RUN: %check_cuda %s %t -- --offload-arch=sm_60

// Before sm_70 the lanes of a warp run together, but two warps do not.
__global__ void exchange(float *data) {
  __shared__ volatile float slots[64];
  slots[threadIdx.x] = data[threadIdx.x];
  float near = slots[threadIdx.x ^ 1];
  // WARN: thread 0 reads 'slots[32]' while thread 32 writes it
  // FIXED: __syncthreads();
  data[threadIdx.x] = near + slots[threadIdx.x ^ 32];
}
void run(float *data) { exchange<<<1, 64>>>(data); }
