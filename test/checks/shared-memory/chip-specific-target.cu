// Code for one chip may have as much static shared memory as an opt-in allows.
// RUN: %check_cuda %s %t --option=CudaArch=sm_90a
// RUN: %check_cuda %s %t --option=CudaArch=sm_90 --tag=portable

__global__ void rotate(float *v) {
  __shared__ float ring[20000];
  ring[threadIdx.x] = v[threadIdx.x];
  __syncthreads();
  v[threadIdx.x] = ring[(threadIdx.x + 1) % 64];
}

void run(float *v) {
  // WARN(portable): 80000 bytes
  rotate<<<1, 64>>>(v);
}
