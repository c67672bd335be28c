// The fix that makes a block smaller, and when there is none.
// RUN: %check_cuda %s %t --fix-notes

namespace grid_follows_the_block {
__global__ void zero(float *m, int w, int h) {
  int x = blockIdx.x * blockDim.x + threadIdx.x;
  int y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x < w && y < h) m[y * w + x] = 0;
}
void run(float *m, int w, int h) {
  const int edge = 64;
  dim3 block(edge, edge);
  // WARN: 4096 threads
  // NOTE: assuming that any block that covers the same data will do
  // FIXED: edge = 32;
  zero<<<dim3((w + edge - 1) / edge, (h + edge - 1) / edge), block>>>(m, w, h);
}
} // namespace grid_follows_the_block

// A smaller block would leave half of the data, so none is offered.
namespace grid_would_fall_short {
__global__ void zero(float *v) { v[blockIdx.x * blockDim.x + threadIdx.x] = 0; }
void run(float *v) {
  // WARN: 2048 threads
  zero<<<4, 2048>>>(v);
}
} // namespace grid_would_fall_short
