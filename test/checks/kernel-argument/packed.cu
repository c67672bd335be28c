// RUN: %check_cuda %s %t
#include <cuda.h>

__global__ void scale(float *data, size_t n, float by) {
  if (threadIdx.x < n)
    data[threadIdx.x] *= by;
}

void tooShort(float *data, size_t n) {
  void *arguments[] = {&data, &n};
  // WARN: the array of arguments has no entry for parameter 3 of 'scale'
  cudaLaunchKernel((void *)scale, 1, 32, arguments);
}

void tooNarrow(float *data, int n, float by) {
  void *arguments[] = {&data, &n, &by};
  // WARN: points to a value of type 'int', and not 'size_t', for parameter 2
  cudaLaunchKernel((void *)scale, 1, 32, arguments);
}

void unconverted(float *data, size_t n, double by) {
  void *arguments[] = {&data, &n, &by};
  // WARN: points to a value of type 'double', and not 'float', for parameter 3
  cudaLaunchKernel((void *)scale, 1, 32, arguments);
}

void bufferForItsAddress(size_t n, float by) {
  float *data;
  cudaMalloc(&data, 32 * sizeof(float));
  void *arguments[] = {data, &n, &by};
  // WARN: has a device pointer, and not its address, for parameter 1
  cudaLaunchKernel((void *)scale, 1, 32, arguments);
}

void fitting(CUdeviceptr data) {
  struct {
    long n;
    float by;
  } rest = {32, 2};
  void *arguments[] = {&data, &rest.n, &rest.by, nullptr};
  cudaLaunchKernel((void *)scale, 1, 32, arguments);
}

void inSlots(float *data, size_t n, float by, int count) {
  unsigned long slots[1];
  memcpy(slots, &by, sizeof by);
  void *arguments[count];
  arguments[0] = &data;
  arguments[1] = &n;
  arguments[2] = slots;
  cudaLaunchKernel((void *)scale, 1, 32, arguments);
}
