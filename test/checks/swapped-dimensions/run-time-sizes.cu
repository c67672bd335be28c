// Swaps in which no constant stands as the grid.
// RUN: %check_cuda %s %t --fix-notes

__global__ void zero(float *v, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) v[i] = 0;
}

void anotherLaunchShowsTheBlock(float *v, int n, int threads) {
  int blocks = (n + threads - 1) / threads;
  zero<<<blocks, threads>>>(v, n);
  // WARN: the block is the number of items divided by the grid's
  // NOTE: assuming that each was meant for the other's place
  // FIXED: zero<<<blocks, threads>>>(v + 1, n);
  zero<<<threads, blocks>>>(v + 1, n);
}

void callerChoosesTheBlocks(float *v, int n, int blocks) {
  zero<<<blocks, (n + blocks - 1) / blocks>>>(v, n);
}

__global__ void stage(float *v) {
  extern __shared__ float slots[];
  slots[threadIdx.x] = 1;
  __syncthreads();
  v[blockIdx.x] = slots[0];
}

void sharedMemoryShowsTheBlock(float *v, int a, int b) {
  // WARN: threads overrun shared memory that is sized for the grid's
  // NOTE: assuming that each was meant for the other's place
  // FIXED: stage<<<b, a, a * sizeof(float)>>>(v);
  stage<<<a, b, a * sizeof(float)>>>(v);
}

__global__ void rows(float *m, int width) {
  m[(blockIdx.y * gridDim.x + blockIdx.x) * width + threadIdx.x] = 0;
}

void kernelShowsTheGrid(float *m, int x, int y) {
  // WARN: the kernel looks for the block's axes in the grid
  // NOTE: assuming that each was meant for the other's place
  // FIXED: rows<<<dim3(x, y), 100>>>(m, 100);
  rows<<<100, dim3(x, y)>>>(m, 100);
}

__global__ void blockForEachRow(float *m, int rows, int columns) {
  if (blockIdx.x >= rows) return;
  for (int c = threadIdx.x; c < columns; c += blockDim.x) m[blockIdx.x * columns + c] = 0;
}

void kernelCountsTheBlocks(float *m, int rows, int columns) {
  // WARN: the kernel counts blocks up to the block's size
  // NOTE: assuming that each was meant for the other's place
  // FIXED: blockForEachRow<<<rows, 128>>>(m, rows, columns);
  blockForEachRow<<<128, rows>>>(m, rows, columns);
}

void rowsAsBlocks(float *m, int rows, int columns) {
  blockForEachRow<<<rows, 64>>>(m, rows, columns);
}
