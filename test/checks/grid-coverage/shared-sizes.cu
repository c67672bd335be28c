// A size is edited only if nothing else relies on it.
// RUN: %check_cuda %s %t --fix-notes

__global__ void fill(float *v, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n)
    v[i] = 0;
}

void onlyTheGrid(float *v, int n) {
  int blocks = n / 64;
  // WARN: no thread reaches
  // NOTE: assuming that the items that are left over are meant to be done
  // FIXED: (n + 64 - 1) / 64
  fill<<<blocks, 64>>>(v, n);
}

void alsoTheHost(float *v, int n, int *perBlock) {
  int blocks = n / 64;
  // WARN: no thread reaches
  fill<<<blocks, 64>>>(v, n);
  for (int b = 0; b < blocks; ++b)
    perBlock[b] = 0;
}
