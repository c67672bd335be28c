// Guards that are missing or wrong, where the buffers are allocated out of sight.
// RUN: %check_cuda %s %t --fix-notes

#include <algorithm>
#include <cstdint>

namespace no_guard {
__global__ void axpy(float *y, const float *x, float a, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  // WARN: threads beyond the 1000 items read 'x'
  // FIXED: if (i >= n)
  y[i] += a * x[i];
}
void run(float *y, const float *x, int n) { axpy<<<(n + 255) / 256, 256>>>(y, x, 2, n); }
} // namespace no_guard

namespace early_return {
__global__ void axpy(float *y, const float *x, float a, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (!(i < n)) return;
  y[i] += a * x[i];
}
void run(float *y, const float *x, int n) { axpy<<<(n + 255) / 256, 256>>>(y, x, 2, n); }
} // namespace early_return

namespace no_size_parameter {
static __global__ void halve(float *v) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  // WARN: threads beyond the 1000 items read 'v'
  // NOTE: assuming that the buffers have no padding that is needed
  // FIXED: halve(float *v, int
  // FIXED: if (i >=
  // FIXED: >>>(v, count);
  v[i] /= 2;
}
void run(float *v, int count) { halve<<<(count + 127) / 128, 128>>>(v); }
} // namespace no_size_parameter

// A launch that is out of sight could not be given the size.
namespace no_size_parameter_and_address_taken {
__global__ void halve(float *v) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  // WARN: threads beyond the 1000 items read 'v'
  // NOTE: test the index
  v[i] /= 2;
}
void enrol(void (*)(float *));
void run(float *v, int count) {
  enrol(halve);
  halve<<<(count + 127) / 128, 128>>>(v);
}
} // namespace no_size_parameter_and_address_taken

namespace less_or_equal_to_last {
__global__ void iota(int *v, int last) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i <= last) v[i] = i;
}
void run(int *v, int n) { iota<<<(n - 1) / 64 + 1, 64>>>(v, n - 1); }
} // namespace less_or_equal_to_last

namespace inclusive_stride_loop {
__global__ void iota(int *v, int n) {
  // WARN: off by one
  // FIXED: for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x)
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i <= n; i += gridDim.x * blockDim.x)
    v[i] = i;
}
void run(int *v, int n) { iota<<<(n + 255) / 256, 256>>>(v, n); }
} // namespace inclusive_stride_loop

namespace equality_is_no_guard {
__global__ void iota(int *v, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i == n) return;
  // WARN: threads beyond the 1000 items write to 'v'
  // FIXED: if (i >= n) return;
  v[i] = i;
}
void run(int *v, int n) { iota<<<(n + 255) / 256, 256>>>(v, n); }
} // namespace equality_is_no_guard

namespace one_axis_unguarded {
__global__ void invert(uint8_t *image, int w, int h) {
  int x = blockIdx.x * blockDim.x + threadIdx.x;
  int y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x >= w) return;
  // WARN: threads beyond the 300 items read 'image'
  // FIXED: y >= h
  image[y * w + x] ^= 255;
}
void run(uint8_t *image, int w, int h) {
  invert<<<dim3((w + 31) / 32, (h + 7) / 8), dim3(32, 8)>>>(image, w, h);
}
} // namespace one_axis_unguarded

namespace depth_unguarded {
__global__ void zero(float *v, int3 size) {
  int x = blockIdx.x * blockDim.x + threadIdx.x;
  int y = blockIdx.y * blockDim.y + threadIdx.y;
  int z = blockIdx.z * blockDim.z + threadIdx.z;
  if (x < size.x && y < size.y)
    // WARN: threads beyond the 70 items write to 'v'
    v[(z * size.y + y) * size.x + x] = 0;
}
void run(float *v, int3 size) {
  dim3 grid((size.x + 7) / 8, (size.y + 7) / 8, (size.z + 3) / 4);
  zero<<<grid, dim3(8, 8, 4)>>>(v, size);
}
} // namespace depth_unguarded

namespace or_for_and {
__global__ void invert(uint8_t *image, int w, int h) {
  int x = blockIdx.x * blockDim.x + threadIdx.x;
  int y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x < w || y < h)
    // WARN: 'image'
    // FIXED: if (x < w && y < h)
    image[y * w + x] ^= 255;
}
void run(uint8_t *image, int w, int h) {
  invert<<<dim3((w + 15) / 16, (h + 15) / 16), dim3(16, 16)>>>(image, w, h);
}
} // namespace or_for_and

namespace and_for_or {
__global__ void invert(uint8_t *image, int w, int h) {
  int x = blockIdx.x * blockDim.x + threadIdx.x;
  int y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x >= w && y >= h) return;
  // WARN: 'image'
  // FIXED: if (x >= w || y >= h)
  image[y * w + x] ^= 255;
}
void run(uint8_t *image, int w, int h) {
  invert<<<dim3((w + 15) / 16, (h + 15) / 16), dim3(16, 16)>>>(image, w, h);
}
} // namespace and_for_or

namespace capped_block_without_guard {
__global__ void zero(float *v, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  // WARN: threads beyond the 1000 items write to 'v'
  // FIXED: if (i >= n) return;
  v[i] = 0;
}
void run(float *v, int n) {
  int threads = std::min(n, 512);
  zero<<<(n + threads - 1) / threads, threads>>>(v, n);
}
} // namespace capped_block_without_guard
