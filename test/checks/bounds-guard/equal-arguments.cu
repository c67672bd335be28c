// Where arguments are equal, the kernel's use of them tells which is the size.
// RUN: %check_cuda %s %t

__global__ void fill(int *v, int value, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  // WARN: threads beyond the 1000 items write to 'v'
  // FIXED: if (i >= n) return;
  v[i] = value;
}

__global__ void clear(int *image, int height, int width) {
  int x = blockIdx.x * blockDim.x + threadIdx.x;
  int y = blockIdx.y * blockDim.y + threadIdx.y;
  // WARN: threads beyond the 1000 items write to 'image'
  // FIXED: if (x >= width || y >= height) return;
  image[y * width + x] = 0;
}

void run(int *v, int n) {
  fill<<<(n + 63) / 64, 64>>>(v, n, n);
  clear<<<dim3((n + 15) / 16, (n + 15) / 16), dim3(16, 16)>>>(v, n, n);
}
