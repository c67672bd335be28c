// Correct code in the shapes that libraries give it. Nothing may be reported.
// RUN: %check_cuda %s %t --option=CudaArch=sm_80

#include <algorithm>
#include <cassert>
#include <cmath>
#include <cstdint>
#include <cstdlib>
#include <vector>

template <class T> T *allocate(size_t n) {
  T *p;
  if (cudaMalloc(&p, n * sizeof(T)) != cudaSuccess) std::abort();
  return p;
}

namespace bitonic_sort {
__global__ void step(int *v, int j, int k) {
  unsigned i = blockIdx.x * blockDim.x + threadIdx.x, other = i ^ j;
  if (other > i && (v[i] > v[other]) == !(i & k)) {
    int kept = v[i];
    v[i] = v[other];
    v[other] = kept;
  }
}
void run() {
  const int n = 4096;
  int *v = allocate<int>(n);
  for (int k = 2; k <= n; k *= 2)
    for (int j = k / 2; j > 0; j /= 2) step<<<n / 256, 256>>>(v, j, k);
}
} // namespace bitonic_sort

namespace prefix_sum_in_a_block {
__global__ void scan(int *v, int n) {
  extern __shared__ int s[];
  int t = threadIdx.x, offset = 1;
  s[2 * t] = v[2 * t];
  s[2 * t + 1] = v[2 * t + 1];
  for (int d = n >> 1; d > 0; d >>= 1, offset *= 2) {
    __syncthreads();
    if (t < d) s[offset * (2 * t + 2) - 1] += s[offset * (2 * t + 1) - 1];
  }
  __syncthreads();
  v[t] = s[t];
}
void run() { scan<<<1, 256, 512 * sizeof(int)>>>(allocate<int>(512), 512); }
} // namespace prefix_sum_in_a_block

namespace halving_on_the_host {
__global__ void fold(float *v, int half, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i + half < n) v[i] += v[i + half];
}
void run(float *v, int n) {
  while (n > 1) {
    int half = (n + 1) / 2;
    fold<<<(n - half + 127) / 128, 128>>>(v, half, n);
    n = half;
  }
}
} // namespace halving_on_the_host

namespace overlapping_tiles {
__global__ void blur(float *out, const float *in, int n) {
  __shared__ float s[128];
  int t = threadIdx.x, i = blockIdx.x * 126 + t - 1;
  s[t] = i >= 0 && i < n ? in[i] : 0;
  __syncthreads();
  if (t > 0 && t < 127 && i < n) out[i] = s[t - 1] + s[t] + s[t + 1];
}
void run(int n) { blur<<<(n + 125) / 126, 128>>>(allocate<float>(n), allocate<float>(n), n); }
} // namespace overlapping_tiles

namespace downsampling {
__global__ void pool(float *out, const float *in, int w, int h) {
  int x = blockIdx.x * blockDim.x + threadIdx.x;
  int y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x < w / 2 && y < h / 2) out[y * (w / 2) + x] = in[2 * y * w + 2 * x] + in[(2 * y + 1) * w + 2 * x + 1];
}
void run(float *out, float *in, int w, int h) {
  pool<<<dim3((w / 2 + 15) / 16, (h / 2 + 15) / 16), dim3(16, 16)>>>(out, in, w, h);
}
} // namespace downsampling

namespace chroma_of_even_pixels {
__global__ void chroma(uint8_t *uv, int w, int h) {
  int x = 2 * (blockIdx.x * blockDim.x + threadIdx.x);
  int y = 2 * (blockIdx.y * blockDim.y + threadIdx.y);
  if (x < w && y < h) uv[y / 2 * ((w + 1) / 2) + x / 2] = 128;
}
void run(uint8_t *uv, int w, int h) { chroma<<<dim3((w + 31) / 32, (h + 31) / 32), dim3(16, 16)>>>(uv, w, h); }
} // namespace chroma_of_even_pixels

namespace trailing_submatrix {
__global__ void eliminate(float *a, int n, int k) {
  int c = k + 1 + blockIdx.x * blockDim.x + threadIdx.x;
  int r = k + 1 + blockIdx.y;
  if (c < n) a[r * n + c] -= a[r * n + k] * a[k * n + c];
}
void run() {
  const int n = 300;
  float *a = allocate<float>(n * n);
  for (int k = 0; k < n - 1; ++k) eliminate<<<dim3((n - k - 1 + 63) / 64, n - k - 1), 64>>>(a, n, k);
}
} // namespace trailing_submatrix

namespace wavefront {
__global__ void diagonal(int *score, int n, int d) {
  int i = blockIdx.x * blockDim.x + threadIdx.x + max(0, d - n + 1), j = d - i;
  if (i < n && j >= 0) score[i * n + j] = d;
}
void run() {
  const int n = 200;
  int *score = allocate<int>(n * n);
  for (int d = 0; d < 2 * n - 1; ++d) diagonal<<<std::min(d, 2 * n - 2 - d) / 64 + 1, 64>>>(score, n, d);
}
} // namespace wavefront

namespace one_launch_for_two_arrays {
__global__ void clear(float *weights, int weightCount, float *biases, int biasCount) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < weightCount) weights[i] = 0;
  if (i < biasCount) biases[i] = 0;
}
void run(float *w, int a, float *b, int c) { clear<<<(std::max(a, c) + 255) / 256, 256>>>(w, a, b, c); }
} // namespace one_launch_for_two_arrays

namespace concatenation {
__global__ void join(float *out, const float *a, int na, const float *b, int nb) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < na)
    out[i] = a[i];
  else if (i - na < nb)
    out[i] = b[i - na];
}
void run(float *out, float *a, int na, float *b, int nb) { join<<<(na + nb + 255) / 256, 256>>>(out, a, na, b, nb); }
} // namespace concatenation

namespace zero_padding {
__global__ void pad(float *out, const float *in, int n, int padded) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < padded) out[i] = i < n ? in[i] : 0;
}
void run(float *out, float *in, int n, int padded) { pad<<<(padded + 255) / 256, 256>>>(out, in, n, padded); }
} // namespace zero_padding

namespace boundary_of_a_plate {
__global__ void edges(float *u, int nx, int ny) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < nx) u[i] = u[(ny - 1) * nx + i] = 0;
  if (i < ny) u[i * nx] = u[i * nx + nx - 1] = 0;
}
void run() {
  int nx = 300, ny = 170;
  edges<<<(std::max(nx, ny) + 63) / 64, 64>>>(allocate<float>(nx * ny), nx, ny);
}
} // namespace boundary_of_a_plate

namespace all_pairs_in_tiles {
__global__ void attract(float *force, const float *position, int n) {
  extern __shared__ float tile[];
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  float sum = 0;
  for (int t = 0; t < gridDim.x; ++t) {
    int j = t * blockDim.x + threadIdx.x;
    tile[threadIdx.x] = j < n ? position[j] : 0;
    __syncthreads();
    for (int k = 0; k < blockDim.x; ++k) sum += tile[k];
    __syncthreads();
  }
  if (i < n) force[i] = sum;
}
void run(float *f, float *p, int n) { attract<<<(n + 127) / 128, 128, 128 * sizeof(float)>>>(f, p, n); }
} // namespace all_pairs_in_tiles

namespace private_histograms {
__global__ void count(unsigned *bins, const uint8_t *v, int n) {
  __shared__ unsigned mine[256];
  for (int b = threadIdx.x; b < 256; b += blockDim.x) mine[b] = 0;
  __syncthreads();
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) atomicAdd(&mine[v[i]], 1);
  __syncthreads();
  if (threadIdx.x < 256) atomicAdd(&bins[threadIdx.x], mine[threadIdx.x]);
}
void run(unsigned *bins, uint8_t *v, int n) { count<<<(n + 511) / 512, 512>>>(bins, v, n); }
} // namespace private_histograms

namespace state_for_each_thread {
__global__ void sample(float *out, unsigned *seeds, int n) {
  int t = blockIdx.x * blockDim.x + threadIdx.x;
  unsigned seed = seeds[t];
  for (int i = t; i < n; i += gridDim.x * blockDim.x) out[i] = seed *= 69069;
  seeds[t] = seed;
}
void run(float *out, int n) {
  int blocks = std::min((n + 127) / 128, 64);
  sample<<<blocks, 128>>>(out, allocate<unsigned>(blocks * 128), n);
}
} // namespace state_for_each_thread

namespace leading_dimension_padded {
__global__ void clear(float *m, int ld) { m[blockIdx.y * ld + blockIdx.x * blockDim.x + threadIdx.x] = 0; }
void run(int rows, int cols) {
  int ld = (cols + 31) / 32 * 32;
  clear<<<dim3((cols + 31) / 32, rows), 32>>>(allocate<float>(size_t(rows) * ld), ld);
}
} // namespace leading_dimension_padded

namespace quantised_groups {
struct Group {
  float scale;
  int8_t values[32];
};
__global__ void expand(float *out, const Group *in, int n) {
  int i = 2 * (blockIdx.x * blockDim.x + threadIdx.x);
  if (i >= n) return;
  out[i] = in[i / 32].values[i % 32];
  out[i + 1] = in[i / 32].values[i % 32 + 1];
}
void run(float *out, Group *in, int n) {
  assert(n % 32 == 0);
  expand<<<(n + 511) / 512, 256>>>(out, in, n);
}
} // namespace quantised_groups

namespace rotary_pairs {
__global__ void rotate(float *x, int dim) {
  float *head = x + (blockIdx.x * gridDim.y + blockIdx.y) * dim;
  int i = threadIdx.x;
  float a = head[i], b = head[i + dim / 2];
  head[i] = b;
  head[i + dim / 2] = -a;
}
void run() { rotate<<<dim3(77, 12), 32>>>(allocate<float>(77 * 12 * 64), 64); }
} // namespace rotary_pairs

namespace split_along_k {
__global__ void partial(float *c, const float *a, int m, int k) {
  int row = blockIdx.x * blockDim.x + threadIdx.x;
  if (row >= m) return;
  float sum = 0;
  for (int j = blockIdx.z; j < k; j += gridDim.z) sum += a[row * k + j];
  atomicAdd(c + row, sum);
}
void run(float *c, float *a, int m, int k) { partial<<<dim3((m + 63) / 64, 1, 4), 64>>>(c, a, m, k); }
} // namespace split_along_k

namespace tiles_numbered_flat {
__global__ void clear(float *m, int w, int h) {
  int across = (w + 15) / 16;
  int x = blockIdx.x % across * 16 + threadIdx.x, y = blockIdx.x / across * 16 + threadIdx.y;
  if (x < w && y < h) m[y * w + x] = 0;
}
void run(float *m, int w, int h) { clear<<<((w + 15) / 16) * ((h + 15) / 16), dim3(16, 16)>>>(m, w, h); }
} // namespace tiles_numbered_flat

namespace work_split_over_devices {
__global__ void clear(float *v, int end, int begin) {
  int i = begin + blockIdx.x * blockDim.x + threadIdx.x;
  if (i < end) v[i] = 0;
}
void run(float *v, int n, int devices) {
  int share = (n + devices - 1) / devices;
  for (int d = 0; d < devices; ++d) {
    cudaSetDevice(d);
    clear<<<(share + 255) / 256, 256>>>(v, std::min(n, (d + 1) * share), d * share);
  }
}
} // namespace work_split_over_devices

namespace one_slice_for_this_rank {
__global__ void clear(float *v, int n, int offset) {
  int i = offset + blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) v[i] = 0;
}
void run(float *v, int n, int rank) { clear<<<64, 256>>>(v, n, rank * 64 * 256); }
} // namespace one_slice_for_this_rank

namespace host_finishes_the_tail {
__global__ void clear(float *v) { v[blockIdx.x * blockDim.x + threadIdx.x] = 0; }
void run() {
  int n = 1000;
  float *v = allocate<float>(n);
  clear<<<n / 256, 256>>>(v);
  cudaMemset(v + n / 256 * 256, 0, n % 256 * sizeof(float));
}
} // namespace host_finishes_the_tail

namespace whole_frames_only {
__global__ void energy(float *out, const float *samples) { atomicAdd(out + blockIdx.x, samples[blockIdx.x * blockDim.x + threadIdx.x]); }
void run(float *out, float *samples, int n) {
  int frames = n / 256;
  if (frames > 0) energy<<<frames, 256>>>(out, samples);
}
} // namespace whole_frames_only

namespace block_that_divides {
__global__ void clear(float *v) { v[blockIdx.x * blockDim.x + threadIdx.x] = 0; }
void run(float *v, int n) {
  int threads = 256;
  while (n % threads) threads /= 2;
  clear<<<n / threads, threads>>>(v);
}
} // namespace block_that_divides

namespace last_block_finishes {
__global__ void total(float *parts, unsigned *done, const float *v, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) atomicAdd(parts + blockIdx.x, v[i]);
  __threadfence();
  if (threadIdx.x == 0 && atomicInc(done, gridDim.x) == gridDim.x - 1)
    for (int b = 1; b < gridDim.x; ++b) parts[0] += parts[b];
}
void run(unsigned *done, float *v, int n) {
  int blocks = (n + 255) / 256;
  total<<<blocks, 256>>>(allocate<float>(blocks), done, v, n);
}
} // namespace last_block_finishes

namespace same_value_from_every_lane {
__global__ void rowSum(float *sums, const float *m) {
  float v = m[blockIdx.x * 32 + threadIdx.x];
  for (int gap = 16; gap; gap /= 2) v += __shfl_xor_sync(~0u, v, gap);
  sums[blockIdx.x] = v;
}
void run(float *sums, float *m, int rows) { rowSum<<<rows, 32>>>(sums, m); }
} // namespace same_value_from_every_lane

namespace vertices_of_cells {
__global__ void place(float *x, int cells) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < cells) x[i] = i;
  if (i == cells - 1) x[i + 1] = cells;
}
void run(float *x, int cells) { place<<<(cells + 63) / 64, 64>>>(x, cells); }
} // namespace vertices_of_cells

namespace one_based {
__global__ void clear(float *v, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x + 1;
  if (i <= n) v[i - 1] = 0;
}
void run(float *v, int n) { clear<<<(n + 63) / 64, 64>>>(v, n); }
} // namespace one_based

namespace half_spectrum {
__global__ void damp(float2 *spectrum, int n) {
  int k = blockIdx.x * blockDim.x + threadIdx.x;
  if (k <= n / 2) spectrum[k].x *= 0.5f;
}
void run(float2 *spectrum, int n) { damp<<<(n + 63) / 64, 64>>>(spectrum, n); }
} // namespace half_spectrum

namespace upper_triangle {
__global__ void mirror(float *m, int n) {
  int c = blockIdx.x * blockDim.x + threadIdx.x;
  int r = blockIdx.y * blockDim.y + threadIdx.y;
  if (c < n && r < c) m[c * n + r] = m[r * n + c];
}
void run(float *m, int n) { mirror<<<dim3((n + 15) / 16, (n + 15) / 16), dim3(16, 16)>>>(m, n); }
} // namespace upper_triangle

namespace capacity_in_the_guard {
__global__ void append(int *queue, int capacity, int *length, const int *v, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n || !v[i]) return;
  int at = atomicAdd(length, 1);
  if (at < capacity) queue[at] = i;
}
void run(int *length, int *v, int n) { append<<<(n + 63) / 64, 64>>>(allocate<int>(100), 100, length, v, n); }
} // namespace capacity_in_the_guard

namespace arena {
__global__ void copy(float *__restrict__ to, const float *__restrict__ from, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) to[i] = from[i];
}
void run(int n) {
  float *arena = allocate<float>(2 * size_t(n));
  for (int step = 0; step < 10; ++step)
    copy<<<(n + 63) / 64, 64>>>(arena + (step + 1) % 2 * n, arena + step % 2 * n, n);
}
} // namespace arena

namespace shared_memory_or_fallback {
template <bool Shared> __global__ void sort(float *v, int n) {
  extern __shared__ float s[];
  float *work = Shared ? s : v;
  for (int i = threadIdx.x; i < n; i += blockDim.x) work[i] = v[i] + 1;
}
void launch(float *v, int n) {
  size_t bytes = n * sizeof(float);
  cudaDeviceProp device;
  cudaGetDeviceProperties(&device, 0);
  if (bytes <= device.sharedMemPerBlock)
    sort<true><<<1, 256, bytes>>>(v, n);
  else
    sort<false><<<1, 256>>>(v, n);
}
void run(float *v) { launch(v, 100000); }
} // namespace shared_memory_or_fallback

namespace block_from_the_kernels_attributes {
__global__ void __launch_bounds__(128) idle() {}
void run() {
  cudaFuncAttributes attributes;
  cudaFuncGetAttributes(&attributes, idle);
  idle<<<1, std::min(1024, attributes.maxThreadsPerBlock)>>>();
}
} // namespace block_from_the_kernels_attributes
