// With an argument over 1024 the launch is rejected, and the program exits 0.
#include "check.h"

__global__ void greet() { printf("thread %u\n", threadIdx.x); }

int main(int argc, char **argv) {
  int threads = argc > 1 ? atoi(argv[1]) : 4;
  greet<<<1, threads>>>();
  CHECK(cudaDeviceSynchronize());
}
