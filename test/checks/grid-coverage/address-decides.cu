// Whether an item is missed depends on more than the guard.
// RUN: %check_cuda %s %t --fix-notes

namespace rows_with_a_pitch {
__global__ void zero(float *m, int width, int height, int pitch) {
  int x = blockIdx.x * blockDim.x + threadIdx.x;
  int y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x < width && y < height) m[y * pitch + x] = 0;
}
void run(float *m, int width, int height, int pitch) {
  // WARN: no thread reaches item 99{{.}} of 1000
  // NOTE: assuming that the items that are left over are meant to be done
  // FIXED: (width + 32 - 1) / 32
  zero<<<dim3(width / 32, (height + 7) / 8), dim3(32, 8)>>>(m, width, height, pitch);
}
} // namespace rows_with_a_pitch

namespace inclusive_guard {
__global__ void posts(float *v, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i <= n) v[i] = 0;
}
void oneMoreThanTheGrid(float *v) {
  cudaMalloc(&v, 1025 * sizeof(float));
  // WARN: no thread reaches item 1024 of 1025
  posts<<<4, 256>>>(v, 1024);
}
void roomToSpare(float *v) {
  cudaMalloc(&v, 4096 * sizeof(float));
  posts<<<4, 256>>>(v, 1024);
}
} // namespace inclusive_guard

namespace short_index {
__global__ void zero(float *v, int n) {
  short first = blockIdx.x * blockDim.x;
  if (first + (int)threadIdx.x < n) v[first + threadIdx.x] = 0;
}
void run(float *v, int n) { zero<<<(n + 255) / 256, 256>>>(v, n); }
} // namespace short_index

namespace grid_that_fills_the_device {
__global__ void zero(float *v, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) v[i] = 0;
}
void run(float *v) {
  int blocks, threads;
  cudaOccupancyMaxPotentialBlockSize(&blocks, &threads, zero);
  // WARN: no thread reaches
  zero<<<blocks, threads>>>(v, 1 << 24);
  zero<<<((1 << 24) + threads - 1) / threads, threads>>>(v, 1 << 24);
}
} // namespace grid_that_fills_the_device

namespace interior_of_an_image {
__global__ void zero(float *m, int w, int h) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < (w - 2) * (h - 2)) m[(i / (w - 2) + 1) * w + i % (w - 2) + 1] = 0;
}
void run(float *m, int w, int h) { zero<<<((w - 2) * (h - 2) + 255) / 256, 256>>>(m, w, h); }
} // namespace interior_of_an_image

namespace from_the_end {
__global__ void zero(float *v, int n) {
  int i = n - 1 - (int)(blockIdx.x * blockDim.x + threadIdx.x);
  if (i >= 0) v[i] = 0;
}
void run(float *v) {
  // WARN: no thread reaches item 231 of 1000
  zero<<<3, 256>>>(v, 1000);
}
} // namespace from_the_end
