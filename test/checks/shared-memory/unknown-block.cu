// A launch that runs has a first thread, whatever its block.
// RUN: %check_cuda %s %t

__global__ void sortRow(int *v, int width) {
  extern __shared__ int keys[];
  if (threadIdx.x >= width) return;
  keys[threadIdx.x] = v[threadIdx.x];
}

int padded(int);

void run(int *v, int n) {
  int width = padded(n);
  // WARN: uses dynamic shared memory, and the launch gives it none
  sortRow<<<1, width>>>(v, width);
  sortRow<<<1, width, width * sizeof(int)>>>(v, width);
}
