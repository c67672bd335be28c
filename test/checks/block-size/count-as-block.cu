// RUN: %check_cuda %s %t

__global__ void clear(float *v, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) v[i] = 0;
}
__global__ void clearImage(float *m, int w, int h) {
  int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x < w && y < h) m[y * w + x] = 0;
}

void oneAxis(float *v, int n) {
  // WARN: exceeds the limit of 1024
  // NOTE: block.x is the number of items that the grid is rounded up from
  clear<<<(n - 1) / 256 + 1, n>>>(v, n);
}

void twoAxes(float *m, int w, int h) {
  if (w < 16 || h < 16) return;
  // WARN: exceeds the limit of 1024
  clearImage<<<dim3((w + 15) / 16, (h + 15) / 16), dim3(w, h)>>>(m, w, h);
}

void onlyIfSmall(float *v, int n) {
  if (n <= 256) clear<<<(n + 255) / 256, n>>>(v, n);
}

// The grid is for the rows of a square, and the block for its columns.
__global__ void clearSquare(float *m, int side) {
  for (int row = blockIdx.x * 4; row < min(side, blockIdx.x * 4 + 4); ++row)
    m[row * side + threadIdx.x] = 0;
}
void square(float *m, int side) { clearSquare<<<(side + 3) / 4, side>>>(m, side); }
