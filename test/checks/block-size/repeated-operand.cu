// A cap would call the function twice, so there is no fix.
// RUN: %check_cuda %s %t --fix-notes

int calls;
int nextBlock() {
  ++calls;
  return 2048;
}

__global__ void zero(float *v, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n)
    v[i] = 0;
}

void run(float *v, int n) {
  int threads = nextBlock();
  // WARN: 2048 threads
  zero<<<(n + threads - 1) / threads, threads>>>(v, n);
}
