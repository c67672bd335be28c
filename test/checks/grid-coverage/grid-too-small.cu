// Grids that are capped, fixed, or computed for something else.
// RUN: %check_cuda %s %t --fix-notes

__global__ void zero(float *v, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) v[i] = 0;
}

namespace capped {
void run(float *v, int n) {
  int blocks = (n + 255) / 256;
  if (blocks > 4096) blocks = 4096;
  // WARN: no thread reaches
  // NOTE: capped at 4096
  zero<<<blocks, 256>>>(v, n);
}
} // namespace capped

namespace one_block {
void run(float *v) {
  // WARN: of 3000
  zero<<<1, 1024>>>(v, 3000);
}
} // namespace one_block

namespace another_block_size {
void run(float *v, int n) {
  // WARN: no thread reaches
  // NOTE: 512 to a block
  zero<<<(n + 511) / 512, 256>>>(v, n);
}
} // namespace another_block_size

namespace block_changed_after_the_grid {
void run(float *v, int n, bool small) {
  int threads = 256;
  int blocks = (n + threads - 1) / threads;
  if (small) threads = 64;
  // WARN: no thread reaches
  zero<<<blocks, threads>>>(v, n);
}
} // namespace block_changed_after_the_grid

namespace grid_of_an_earlier_launch {
void run(float *a, float *b) {
  int nodes = 500, edges = 3000;
  int blocks = (nodes + 127) / 128;
  zero<<<blocks, 128>>>(a, nodes);
  // WARN: of 3000
  zero<<<blocks, 128>>>(b, edges);
}
} // namespace grid_of_an_earlier_launch

namespace one_factor_forgotten {
void run(float *v, int w, int h) {
  // WARN: no thread reaches
  zero<<<(w * h + 127) / 128, 128>>>(v, w * h * 3);
}
} // namespace one_factor_forgotten

namespace two_items_for_each_thread {
__global__ void zeroTwo(float *v, int n) {
  int i = 2 * blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) v[i] = 0;
  if (i + blockDim.x < n) v[i + blockDim.x] = 0;
}
void run(float *v, int n) { zeroTwo<<<(n + 511) / 512, 256>>>(v, n); }
} // namespace two_items_for_each_thread

namespace rows_rounded_down {
__global__ void zeroImage(float *m, int w, int h) {
  int x = blockIdx.x * blockDim.x + threadIdx.x;
  int y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x < w && y < h) m[y * w + x] = 0;
}
void run(float *m) {
  dim3 block(16, 16);
  int w = 1920, h = 1080;
  // WARN: of 1080 {{.*}}along y
  // NOTE: assuming that the items that are left over are meant to be done
  // FIXED: zeroImage<<<dim3(w / block.x, (h + block.y - 1) / block.y), block>>>(m, w, h);
  zeroImage<<<dim3(w / block.x, h / block.y), block>>>(m, w, h);
}
} // namespace rows_rounded_down
