// Buffers whose allocation is in sight.
// RUN: %check_cuda %s %t

#include <algorithm>
#include <utility>

namespace constant_sizes {
__global__ void zero(float *v) {
  // WARN: past the end of 'v'
  // NOTE: 1000
  v[blockIdx.x * blockDim.x + threadIdx.x] = 0;
}
void run() {
  float *v;
  cudaMalloc((void **)&v, 1000 * sizeof(float));
  zero<<<4, 256>>>(v);
}
} // namespace constant_sizes

namespace padded {
__global__ void zero(float *v) { v[blockIdx.x * blockDim.x + threadIdx.x] = 0; }
void run(int n) {
  int blocks = (n + 255) / 256;
  float *v;
  cudaMalloc(&v, blocks * 256 * sizeof(*v));
  zero<<<blocks, 256>>>(v);
}
} // namespace padded

namespace only_one_buffer_padded {
__global__ void copy(float *to, const float *from, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  // WARN: read past the end of 'from'
  // FIXED: if (i >= n) return;
  to[i] = from[i];
}
void run(int n) {
  int padded = (n + 255) & ~255;
  float *to, *from;
  cudaMalloc(&to, padded * sizeof(*to));
  cudaMalloc(&from, n * sizeof(*from));
  copy<<<padded / 256, 256>>>(to, from, n);
}
} // namespace only_one_buffer_padded

namespace elements_for_bytes {
__global__ void zero(double *v, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  // WARN: past the end of 'v'
  if (i < n) v[i] = 0;
}
void run(int n) {
  double *v;
  cudaMallocManaged(&v, n);
  zero<<<(n + 255) / 256, 256>>>(v, n);
}
} // namespace elements_for_bytes

namespace block_rounded_up_to_warps {
__global__ void zero(float *m, int cols) {
  // WARN: past the end of 'm'
  m[blockIdx.x * cols + threadIdx.x] = 0;
}
void run(cudaStream_t stream) {
  int rows = 12, cols = 50;
  float *m;
  cudaMallocAsync(&m, rows * cols * sizeof(float), stream);
  zero<<<rows, (cols + 31) / 32 * 32, 0, stream>>>(m, cols);
}
} // namespace block_rounded_up_to_warps

namespace pitched {
__global__ void zero(float *m, size_t pitch, int w, int h) {
  int x = blockIdx.x * blockDim.x + threadIdx.x;
  int y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x < w && y < h) ((float *)((char *)m + y * pitch))[x] = 0;
}
void run(int w, int h) {
  float *m;
  size_t pitch;
  cudaMallocPitch(&m, &pitch, w * sizeof(float), h);
  zero<<<dim3((w + 15) / 16, (h + 15) / 16), dim3(16, 16)>>>(m, pitch, w, h);
}
} // namespace pitched

namespace pitch_taken_for_elements {
__global__ void zero(float *m, size_t pitch, int w, int h) {
  int x = blockIdx.x * blockDim.x + threadIdx.x;
  int y = blockIdx.y * blockDim.y + threadIdx.y;
  // WARN: past the end of 'm'
  if (x < w && y < h) m[y * pitch + x] = 0;
}
void run(int w, int h) {
  float *m;
  size_t pitch;
  cudaMallocPitch(&m, &pitch, w * sizeof(float), h);
  zero<<<dim3((w + 15) / 16, (h + 15) / 16), dim3(16, 16)>>>(m, pitch, w, h);
}
} // namespace pitch_taken_for_elements

namespace offset_with_whole_count {
__global__ void zero(float *v, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  // WARN: past the end of 'v'
  if (i < n) v[i] = 0;
}
void run(int n) {
  float *v;
  cudaMalloc(&v, n * sizeof(*v));
  zero<<<(n + 255) / 256, 256>>>(v + n / 2, n);
}
} // namespace offset_with_whole_count

namespace last_chunk_is_short {
__global__ void zero(float *v, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  // WARN: past the end of 'v'
  if (i < n) v[i] = 0;
}
void run() {
  const int n = 10000, chunk = 4096;
  float *v;
  cudaMalloc(&v, n * sizeof(*v));
  for (int at = 0; at < n; at += chunk) zero<<<chunk / 256, 256>>>(v + at, chunk);
}
} // namespace last_chunk_is_short

namespace last_chunk_is_trimmed {
__global__ void zero(float *v, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) v[i] = 0;
}
void run(int n) {
  const int chunk = 4096;
  float *v;
  cudaMalloc(&v, n * sizeof(*v));
  for (int at = 0; at < n; at += chunk) zero<<<chunk / 256, 256>>>(v + at, std::min(chunk, n - at));
}
} // namespace last_chunk_is_trimmed

namespace device_array {
__device__ int bins[100];
__global__ void reset() {
  // WARN: past the end of 'bins'
  bins[threadIdx.x] = 0;
}
void run() { reset<<<1, 128>>>(); }
} // namespace device_array

namespace owned_by_a_class {
template <class T> class Buffer {
  T *data_ = nullptr;

public:
  explicit Buffer(size_t n) { cudaMalloc(&data_, n * sizeof(T)); }
  ~Buffer() { cudaFree(data_); }
  T *get() const { return data_; }
};
__global__ void partial(float *sums) {
  // WARN: past the end of 'sums'
  if (threadIdx.x == 0) sums[blockIdx.x] = 0;
}
void run(int n) {
  Buffer<float> sums(n / 256);
  partial<<<(n + 255) / 256, 256>>>(sums.get());
}
} // namespace owned_by_a_class

namespace grown_when_too_small {
__global__ void zero(float *v, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) v[i] = 0;
}
void run(int n) {
  float *v;
  cudaMalloc(&v, 64 * sizeof(*v));
  if (n > 64) {
    cudaFree(v);
    cudaMalloc(&v, n * sizeof(*v));
  }
  zero<<<(n + 255) / 256, 256>>>(v, n);
}
} // namespace grown_when_too_small

namespace ping_pong {
__global__ void pairs(float *out, const float *in, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (2 * i < n) out[i] = in[2 * i] + (2 * i + 1 < n ? in[2 * i + 1] : 0);
}
void run() {
  int n = 5000;
  float *a, *b;
  cudaMalloc(&a, n * sizeof(*a));
  cudaMalloc(&b, (n + 1) / 2 * sizeof(*b));
  for (; n > 1; n = (n + 1) / 2) {
    pairs<<<(n + 127) / 128, 64>>>(b, a, n);
    std::swap(a, b);
  }
}
} // namespace ping_pong
