// Only the guard tells how many items there are.
// RUN: %check_cuda %s %t --fix-notes

#define POSITION(axis) (blockIdx.axis * blockDim.axis + threadIdx.axis)

namespace one_too_many {
__global__ void halve(float *v, int count) {
  int i = POSITION(x);
  // WARN: the guard is off by one, so a thread beyond the {{[0-9]+}} item{{s?}} reads 'v'
  // NOTE: assuming
  // FIXED: if (i >= count) return;
  if (i > count) return;
  v[i] /= 2;
}
void run(dim3 grid, dim3 block, float *v, int count) { halve<<<grid, block>>>(v, count); }
} // namespace one_too_many

namespace field_on_the_second_axis {
struct Shape { int rows, columns, pitch; };
__global__ void clear(float *m, Shape shape) {
  int x = POSITION(x), y = POSITION(y);
  // WARN: the guard is off by one
  // NOTE: assuming
  // FIXED: y >= shape.rows
  if (x >= shape.columns || y > shape.rows) return;
  m[y * shape.pitch + x] = 0;
}
void run(dim3 grid, dim3 block, float *m, Shape shape) { clear<<<grid, block>>>(m, shape); }
} // namespace field_on_the_second_axis

namespace item_n_is_meant {
__global__ void takesItIn(int *offsets, int n) {
  int i = POSITION(x);
  if (i <= n) offsets[i] = 0;
}
__global__ void edges(float *at, int cells, float width) {
  int i = POSITION(x);
  if (i > cells) return;
  at[i] = i * width;
}
__global__ void namedLast(float *v, int lastIndex) {
  int i = POSITION(x);
  if (i > lastIndex) return;
  v[i] = 0;
}
__global__ void lessOne(float *v, int n) {
  int i = POSITION(x);
  if (i > n - 1) return;
  v[i] = 0;
}
__global__ void fromOne(float *v, int n) {
  int i = POSITION(x);
  if (i < 1 || i > n) return;
  v[i] = 0;
}
__global__ void closingEntry(int *out, const int *in, int n) {
  int i = POSITION(x);
  if (i > n) return;
  out[i] = i == n ? -1 : in[i];
}
__global__ void corners(float *m, int w, int h) {
  int x = POSITION(x), y = POSITION(y);
  if (x > w || y > h) return;
  m[y * (w + 1) + x] = 0;
}
void run(dim3 grid, int *a, int *b, float *v, int n, int h) {
  takesItIn<<<grid, 64>>>(a, n);
  edges<<<grid, 64>>>(v, n, 0.5f);
  namedLast<<<grid, 64>>>(v, n);
  lessOne<<<grid, 64>>>(v, n);
  fromOne<<<grid, 64>>>(v, n);
  closingEntry<<<grid, 64>>>(a, b, n);
  corners<<<grid, dim3(8, 8)>>>(v, n, h);
}
} // namespace item_n_is_meant

namespace caller_has_one_more {
__global__ void byGrid(int *starts, int rows) {
  int i = POSITION(x);
  if (i > rows) return;
  starts[i] = 0;
}
__global__ void byAllocation(int *starts, int rows) {
  int i = POSITION(x);
  if (i > rows) return;
  starts[i] = 0;
}
void first(dim3 grid, int *starts, int rows) { byGrid<<<grid, 64>>>(starts, rows); }
void second(dim3 grid, int *starts, int rows) { byAllocation<<<grid, 64>>>(starts, rows); }
void run(int *starts, int rows) {
  first((rows + 1 + 63) / 64, starts, rows);
  cudaMalloc(&starts, 101 * sizeof(int));
  second(2, starts, 100);
}
} // namespace caller_has_one_more
