// What a loop, a piece of assembly or another file does that is easy to overlook.
// RUN: %check_cuda %s %t

__global__ void step(float *v, int distance) {}

namespace unrolling_that_is_given_up {
void sort(float *v, int n) {
  for (int k = 2; k <= n; k *= 2)
    for (int j = k / 2; j > 0; j /= 2)
      // WARN: 2048 [block-size]
      step<<<1, 2048>>>(v, j);
}
} // namespace unrolling_that_is_given_up

namespace sizes_in_floating_point {
__global__ void mark(float *v, float where) { v[int(where)] = 1; }
void run() {
  float *v;
  cudaMalloc(&v, 100 * sizeof(float));
  mark<<<1, 1>>>(v, 0.f);
  mark<<<1, 1>>>(v, 99.f);
}
// WARN: past the end of 'v' [bounds-guard]
__global__ void markFar(float *v, float where) { v[int(where)] = 1; }
void runFar() {
  float *v;
  cudaMalloc(&v, 100 * sizeof(float));
  markFar<<<1, 1>>>(v, 0.f);
  markFar<<<1, 1>>>(v, 1000.f);
}
} // namespace sizes_in_floating_point

namespace barrier_in_assembly {
#define MEET() asm volatile("bar.sync 0;")
__global__ void fill(float *v, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  // WARN: threads beyond the 1000 items write to 'v' [bounds-guard]
  // FIXED: if (i < n) v[i] = 0;
  v[i] = 0;
  MEET();
}
void run(float *v, int n) { fill<<<(n + 63) / 64, 64>>>(v, n); }
} // namespace barrier_in_assembly

namespace label_in_assembly {
__global__ void fill(float *v, int n) {
  asm volatile("{ bra loop_exit; loop_exit: }");
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  // WARN: off by one{{.*}} [bounds-guard]
  // FIXED: if (i < n)
  if (i <= n) v[i] = 0;
}
void run(float *v, int n) { fill<<<(n + 63) / 64, 64>>>(v, n); }
} // namespace label_in_assembly

namespace loop_that_some_threads_never_enter {
__global__ void smear(float *v, int n) {
  for (int j = int(threadIdx.x) - 8; j >= 0 && j < n; ++j) v[int(threadIdx.x) - 8] += j;
}
void run() {
  float *v;
  cudaMalloc(&v, 56 * sizeof(float));
  smear<<<1, 64>>>(v, 100);
}
} // namespace loop_that_some_threads_never_enter

// As a header would declare it, for the file that parses the arguments.
extern int Blocks;
int Blocks;
void parseArguments();

int main() {
  parseArguments();
  step<<<Blocks, 64>>>(nullptr, 1);
}
