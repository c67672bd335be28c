// A guard with a multiple of what the grid is rounded up from.
// RUN: %check_cuda %s %t --fix-notes

__global__ void lastOfColumn(float *out, const float *m, int height, int width) {
  int x = blockIdx.x * blockDim.x + threadIdx.x;
  float last = x < width ? m[(height - 1) * width + x] : 0;
  // WARN: the guard tests the wrong extent, so threads beyond the {{[0-9]+}} items write to 'out'
  // NOTE: assuming that it is the guard and not the grid that has the wrong extent
  // FIXED: if (x < width) out[x] = last;
  if (x < height * width) out[x] = last;
}

__global__ void clearBoth(float *row, float *m, int height, int width) {
  int x = blockIdx.x * blockDim.x + threadIdx.x;
  if (x < width) row[x] = 0;
  for (int i = x; i < height * width; i += gridDim.x * blockDim.x) m[i] = 0;
}

void run(float *out, float *m, int height, int width) {
  lastOfColumn<<<(width + 63) / 64, 64>>>(out, m, height, width);
  clearBoth<<<(width + 63) / 64, 64>>>(out, m, height, width);
}
