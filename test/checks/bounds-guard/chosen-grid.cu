// The host chooses how to lay out the grid.
// RUN: %check_cuda %s %t

#include <math.h>

dim3 gridFor(size_t items) {
  size_t blocks = (items - 1) / 256 + 1, across = blocks, down = 1;
  if (blocks > 65535) {
    across = ceil(sqrt(blocks));
    down = (items - 1) / (across * 256) + 1;
  }
  return dim3(across, down);
}

#define POSITION ((blockIdx.y * gridDim.x + blockIdx.x) * blockDim.x + threadIdx.x)

namespace folded {
__global__ void right(float *v, int n) {
  int i = POSITION;
  if (i < n) v[i] += 1;
}
__global__ void oneTooMany(float *v, int n) {
  int i = POSITION;
  // WARN: the guard is off by one
  if (i <= n) v[i] = 0;
}
__global__ void countIgnored(float *out, const float *in, int n, int depth) {
  int i = POSITION;
  float total = 0;
  for (int k = 0; k < depth; ++k) total += in[k];
  // WARN: threads beyond the 1000 items write to 'out'
  out[i] = total;
}
__global__ void neverFolded(float *v, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) v[i] += 1;
}
void run(float *v, float *in, int n, int depth) {
  right<<<gridFor(n), 256>>>(v, n);
  oneTooMany<<<gridFor(n), 256>>>(v, n);
  countIgnored<<<gridFor(n), 256>>>(v, in, n, depth);
  neverFolded<<<gridFor(n), 256>>>(v, n);
}
void large(float *v) {
  cudaMalloc(&v, 100000000 * sizeof(float));
  right<<<gridFor(100000000), 256>>>(v, 100000000);
}
void smallerBlock(float *v, int n) {
  // WARN: no thread reaches [grid-coverage]
  right<<<gridFor(n), 128>>>(v, n);
}
} // namespace folded

namespace rows_to_a_block {
bool isWide();
template <int Rows> __global__ void unguarded(float *out, int rows) {
  // WARN: threads beyond the {{[0-9]+}} item{{s?}} write to 'out'
  if (threadIdx.x < Rows) out[blockIdx.x * Rows + threadIdx.x] = 0;
}
template <int Rows> __global__ void guarded(float *out, int rows) {
  int row = blockIdx.x * Rows + threadIdx.x;
  if (threadIdx.x < Rows && row < rows) out[row] = 0;
}
void run(float *out, int rows) {
  int each = isWide() ? 4 : 2;
  if (each == 4) {
    unguarded<4><<<(rows + each - 1) / each, 32>>>(out, rows);
    guarded<4><<<(rows + each - 1) / each, 32>>>(out, rows);
  } else {
    guarded<2><<<(rows + each - 1) / each, 32>>>(out, rows);
  }
}
} // namespace rows_to_a_block

namespace coordinates_by_subtraction {
__global__ void both(float *m, int w, int h) {
  int i = POSITION, y = i / w, x = i - y * w;
  if (x >= w && y >= h) return;
  // WARN: threads beyond the {{[0-9]+}} item{{s?}} write to 'm'
  // FIXED: if (i >= w * h) return;
  m[i] = 0;
}
__global__ void either(float *m, int w, int h) {
  int i = POSITION, y = i / w, x = i - y * w;
  if (x >= w || y >= h) return;
  m[i] = 0;
}
void run(float *m, int w, int h) {
  both<<<(w * h + 63) / 64, 64>>>(m, w, h);
  either<<<(w * h + 63) / 64, 64>>>(m, w, h);
}
} // namespace coordinates_by_subtraction
