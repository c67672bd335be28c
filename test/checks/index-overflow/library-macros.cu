// The cast in a library's macro does not show that its user expects 64 bits.
// RUN: %check_cuda %s %t -- -I%pytorch

#include <ATen/cuda/CUDAContext.h>

__global__ void clear(char *values, int64_t count) {
  CUDA_KERNEL_LOOP(i, count) values[i] = 0;
}
void run(char *values, int64_t count) { clear<<<(count + 255) / 256, 256>>>(values, count); }
