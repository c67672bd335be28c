// The project's check throws, so it is inserted only where that is right.
// RUN: %check_cuda %s %t

#include <stdexcept>

#define CHECK_LAUNCH()                                                                             \
  do {                                                                                             \
    if (cudaGetLastError() != cudaSuccess)                                                         \
      throw std::runtime_error("launch");                                                          \
  } while (0)

__global__ void work() {}
__global__ void fill(float *v, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n)
    v[i] = 0;
}

void habit() {
  work<<<1, 1>>>();
  CHECK_LAUNCH();
}

void plain() {
  // WARN: nothing {{(in this file )?}}reads
  // FIXED: CHECK_LAUNCH();
  work<<<1, 1>>>();
}

void mayBeEmpty(float *v, int n) {
  // WARN: nothing {{(in this file )?}}reads
  // FIXED: if (n > 0) {
  // FIXED: CHECK_LAUNCH();
  fill<<<(n + 63) / 64, 64>>>(v, n);
}

void mustNotThrow() noexcept {
  // WARN: nothing {{(in this file )?}}reads
  work<<<1, 1>>>();
}

struct Owner {
  ~Owner() {
    // WARN: nothing {{(in this file )?}}reads
    work<<<1, 1>>>();
  }
};
