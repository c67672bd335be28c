// Sizes and grids that come from other files.
// RUN: %check_cuda %s %t --fix-notes -- -DNDEBUG

#include <assert.h>
#include <curand_kernel.h>

dim3 gridFor(size_t items);

namespace helper_is_nowhere_in_the_project {
__global__ void fencePosts(float *v, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i <= n) v[i] = 0;
}
void run(float *v, int n) {
  fencePosts<<<gridFor(n), 256>>>(v, n);
  fencePosts<<<n / 64 + 1, 64>>>(v, n);
}
} // namespace helper_is_nowhere_in_the_project

namespace size_of_an_object {
struct Table;
// It may only ever give whole blocks, whatever it is called.
extern "C" int table_nrows(const Table *);
__global__ void clear(float *v) { v[blockIdx.x * blockDim.x + threadIdx.x] = 0; }
void run(float *v, const Table *t) { clear<<<(table_nrows(t) + 63) / 64, 64>>>(v); }
} // namespace size_of_an_object

namespace allocation_was_not_followed {
float *padded(int n), *table;
__global__ void clear(float *v) { v[blockIdx.x * blockDim.x + threadIdx.x] = 0; }
void run(int n) {
  clear<<<(n + 63) / 64, 64>>>(padded(n));
  clear<<<(n + 63) / 64, 64>>>(table);
}
} // namespace allocation_was_not_followed

namespace grid_is_handed_in {
__global__ void clear(float *image, int width, int height) {
  int x = blockIdx.x * blockDim.x + threadIdx.x;
  int y = blockIdx.y * blockDim.y + threadIdx.y;
  // WARN: the guard is off by one, so a thread writes into the next row
  // FIXED: if (x < width && y < height)
  if (x <= width && y < height) image[y * width + x] = x;
}
__global__ void corners(float *image, int width, int height) {
  int x = blockIdx.x * blockDim.x + threadIdx.x;
  int y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x <= width && y <= height) image[y * (width + 1) + x] = x;
}
void run(dim3 grid, float *image, int width, int height) {
  clear<<<grid, dim3(16, 16)>>>(image, width, height);
  corners<<<grid, dim3(16, 16)>>>(image, width, height);
}
} // namespace grid_is_handed_in

namespace caller_rounds_the_count_up {
__global__ void zero(float *v) { v[blockIdx.x * blockDim.x + threadIdx.x] = 0; }
void launch(float *v, int n) { zero<<<(n + 127) / 128, 128>>>(v); }
void run(float *v, int n) { launch(v, (n + 127) / 128 * 128); }
} // namespace caller_rounds_the_count_up

namespace unflattened {
__global__ void zero(float *m, int width, int pitch, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  // WARN: threads beyond the 70 items write to 'm'
  // FIXED: if (i >= n) return;
  m[i / width * pitch + i % width] = 0;
}
void run(float *m, int width, int pitch, int n) {
  // This says nothing of whole blocks, with or without NDEBUG.
  assert(n > 0);
  zero<<<(n + 255) / 256, 256>>>(m, width, pitch, n);
}
} // namespace unflattened

namespace small_data_small_block {
__global__ void zero(float *v, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  // WARN: the guard is off by one
  // FIXED: if (i < n)
  if (i <= n) v[i] = 0;
}
void run(float *v, int n) { zero<<<(n + 255) / 256, n < 256 ? n : 256>>>(v, n); }
} // namespace small_data_small_block

namespace one_more_block_only_if_needed {
__global__ void zero(float *v, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  // WARN: the guard is off by one
  // FIXED: if (i < n)
  if (i <= n) v[i] = 0;
}
void run(float *v, int n) { zero<<<n % 64 ? n / 64 + 1 : n / 64, 64>>>(v, n); }
} // namespace one_more_block_only_if_needed

namespace written_either_way {
__global__ void pad(float *out, const float *in, int n, int width, int margin) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  // WARN: the guard is off by one
  // FIXED: if (i >= n) return;
  if (i > n) return;
  if (i < width || i % width < margin || i % width > width - margin || i / width > 9)
    out[i] = 0;
  else
    out[i] = in[i % width];
}
void run(float *out, float *in, int n, int width, int margin) {
  pad<<<(n + 63) / 64, 64>>>(out, in, n, width, margin);
}
} // namespace written_either_way

namespace random_states {
__global__ void seedEachThread(curandState *states) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  curand_init(1, i, 0, &states[i]);
}
__global__ void seedEachItem(curandState *states, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  // WARN: the guard is off by one
  // FIXED: if (i < n)
  if (i <= n) curand_init(1, i, 0, &states[i]);
}
void run(curandState *states, int n) {
  seedEachThread<<<(n + 63) / 64, 64>>>(states);
  seedEachItem<<<(n + 63) / 64, 64>>>(states, n);
}
} // namespace random_states

namespace apart_from_an_overflow {
__global__ void clear(float *v, long long n) {
  // WARN: this index should reach {{.*}} [index-overflow]
  // FIXED: long long i = static_cast
  long long i = blockIdx.x * blockDim.x + threadIdx.x;
  // WARN: the guard is off by one
  // FIXED: if (i >= n) return;
  if (i > n) return;
  v[i] = 0;
}
void run(float *v, long long n) { clear<<<(n + 63) / 64, 64>>>(v, n); }
} // namespace apart_from_an_overflow

namespace guard_on_the_row {
__global__ void oneRowTooMany(float *m, int rows, int columns) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  // WARN: the guard is off by one
  // FIXED: if (i / columns >= rows) return;
  if (i / columns > rows) return;
  m[i] = 0;
}
__global__ void right(float *m, int rows, int columns) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i / columns >= rows) return;
  m[i] = 0;
}
void run(float *m, int rows, int columns) {
  oneRowTooMany<<<(rows * columns + 63) / 64, 64>>>(m, rows, columns);
  right<<<(rows * columns + 63) / 64, 64>>>(m, rows, columns);
}
} // namespace guard_on_the_row

namespace loops_and_the_grid {
__global__ void sumStrided(float *partial, const float *in, int n, int trips) {
  int first = (blockIdx.y * gridDim.x + blockIdx.x) * blockDim.x + threadIdx.x;
  float sum = 0;
  for (int trip = 0; trip < trips; ++trip)
    if (int i = first + trip * gridDim.x * blockDim.x; i < n) sum += in[i];
  partial[first] = sum;
}
__global__ void sumChunks(float *partial, const float *in, int n) {
  int thread = blockIdx.x * blockDim.x + threadIdx.x;
  int length = n / (gridDim.x * blockDim.x) + 1;
  float sum = 0;
  for (int k = 0; k < length; ++k)
    if (int i = thread * length + k; i < n) sum += in[i];
  partial[thread] = sum;
}
__global__ void sumRow(float *sums, const float *weights) {
  int i = (blockIdx.y * gridDim.x + blockIdx.x) * blockDim.x + threadIdx.x;
  float sum = 0;
  for (int k = 0; k < 6; ++k) sum += weights[k];
  // WARN: threads beyond
  sums[i] = sum;
}
void run(float *out, float *in, int n, int trips) {
  sumStrided<<<(n + 255) / 256, 256>>>(out, in, n, trips);
  sumChunks<<<(n + 255) / 256, 256>>>(out, in, n);
  sumRow<<<(n + 255) / 256, 256>>>(out, in);
}
} // namespace loops_and_the_grid
