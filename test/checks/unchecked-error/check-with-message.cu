// RUN: %check_cuda %s %t

#include <cstdio>
#include <cstdlib>

void checkLaunch(const char *what) {
  if (cudaError_t status = cudaGetLastError()) {
    fprintf(stderr, "%s: %s\n", what, cudaGetErrorString(status));
    exit(1);
  }
}

__global__ void first() {}
__global__ void second() {}

void run() {
  first<<<1, 1>>>();
  checkLaunch("first");
  // WARN: nothing {{(in this file )?}}reads
  // FIXED: checkLaunch("second");
  second<<<1, 1>>>();
}
