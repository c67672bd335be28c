// Stride loops, chunks and vectors.
// RUN: %check_cuda %s %t

#include <algorithm>
#include <cassert>

namespace capped_with_a_stride_loop {
__global__ void zero(float *v, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  while (i < n) {
    v[i] = 0;
    i += gridDim.x * blockDim.x;
  }
}
void run(float *v, int n) { zero<<<std::min(n / 256 + 1, 120), 256>>>(v, n); }
} // namespace capped_with_a_stride_loop

namespace step_too_long {
__global__ void zero(float *v, int n) {
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += 2 * gridDim.x * blockDim.x)
    v[i] = 0;
}
void run(float *v) {
  // WARN: of 100000
  zero<<<32, 256>>>(v, 100000);
}
} // namespace step_too_long

namespace step_from_a_stale_constant {
constexpr int kBlocks = 64, kThreads = 256;
__global__ void zero(float *v, int n) {
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += kBlocks * kThreads)
    v[i] = 0;
}
void run(float *v, int n) {
  // WARN: no thread reaches
  zero<<<kBlocks / 2, kThreads>>>(v, n);
}
} // namespace step_from_a_stale_constant

namespace step_of_one_block {
__global__ void bump(float *v, int n) {
  // WARN: step of 256
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += blockDim.x)
    v[i] += 1;
}
void run(float *v, int n) { bump<<<32, 256>>>(v, n); }
} // namespace step_of_one_block

namespace row_loop_for_a_wider_block {
__global__ void zero(float *m, int cols) {
  for (int c = threadIdx.x; c < cols; c += 256) m[blockIdx.x * cols + c] = 0;
}
void run(float *m, int rows, int cols) {
  // WARN: no thread reaches
  zero<<<rows, 128>>>(m, cols);
}
} // namespace row_loop_for_a_wider_block

namespace warps_stride_over_rows {
__global__ void zero(float *m, int rows, int cols) {
  int warps = gridDim.x * blockDim.x / 32;
  for (int r = (blockIdx.x * blockDim.x + threadIdx.x) / 32; r < rows; r += warps)
    for (int c = threadIdx.x % 32; c < cols; c += 32) m[r * cols + c] = 0;
}
void run(float *m, int rows, int cols) { zero<<<40, 128>>>(m, rows, cols); }
} // namespace warps_stride_over_rows

namespace warps_stride_by_threads {
__global__ void zero(float *perRow, int rows) {
  for (int r = (blockIdx.x * blockDim.x + threadIdx.x) / 32; r < rows; r += gridDim.x * blockDim.x)
    if (threadIdx.x % 32 == 0) perRow[r] = 0;
}
void run(float *v, int rows) {
  // WARN: no thread reaches
  zero<<<40, 128>>>(v, rows);
}
} // namespace warps_stride_by_threads

namespace chunk_rounded_up {
__global__ void zero(float *v, int n) {
  int each = (n + gridDim.x - 1) / gridDim.x;
  int end = min(n, (int)(blockIdx.x + 1) * each);
  for (int i = blockIdx.x * each + threadIdx.x; i < end; i += blockDim.x) v[i] = 0;
}
void run(float *v, int n) { zero<<<4, 64>>>(v, n); }
} // namespace chunk_rounded_up

namespace work_queue {
__global__ void zero(float *v, int n, int *next) {
  for (int i = atomicAdd(next, 1); i < n; i = atomicAdd(next, 1)) v[i] = 0;
}
void run(float *v, int *next) { zero<<<4, 64>>>(v, 100000, next); }
} // namespace work_queue

namespace vector_tail_dropped_by_the_host {
__global__ void zero(float4 *v, int vectors) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < vectors) v[i] = make_float4(0, 0, 0, 0);
}
void run() {
  int n = 1003;
  float *v;
  cudaMalloc(&v, n * sizeof(*v));
  // WARN: 1003
  zero<<<(n / 4 + 63) / 64, 64>>>((float4 *)v, n / 4);
}
} // namespace vector_tail_dropped_by_the_host

namespace vector_tail_by_the_first_threads {
__global__ void zero(float *v, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n / 4) reinterpret_cast<float4 *>(v)[i] = make_float4(0, 0, 0, 0);
  if (i < n % 4) v[n - 1 - i] = 0;
}
void run(float *v, int n) { zero<<<(n + 1023) / 1024, 256>>>(v, n); }
} // namespace vector_tail_by_the_first_threads

namespace vectors_only_when_they_divide {
template <class V> __global__ void zero(float *v, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n / int(sizeof(V) / 4)) reinterpret_cast<V *>(v)[i] = V();
}
void run(float *v, int n) {
  if (n % 4 == 0)
    zero<float4><<<(n + 1023) / 1024, 256>>>(v, n);
  else
    zero<float><<<(n + 255) / 256, 256>>>(v, n);
}
} // namespace vectors_only_when_they_divide
