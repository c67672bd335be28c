// The grid is rounded up, and nothing stops the threads beyond the data.
#include "check.h"

__global__ void fill(float *out, float value, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  out[i] = value;
}

int main() {
  const int n = 1000, threads = 256;
  float *out;
  CHECK(cudaMalloc(&out, n * sizeof(float)));
  fill<<<(n + threads - 1) / threads, threads>>>(out, 1.0f, n);
  CHECK(cudaGetLastError());
  CHECK(cudaDeviceSynchronize());
  CHECK(cudaFree(out));
}
