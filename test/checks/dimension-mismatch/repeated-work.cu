// Threads along an ignored axis matter if they add up, or are needed elsewhere.
// RUN: %check_cuda %s %t

namespace one_block_walks_the_data {
__global__ void shift(float *v, int n, float by) {
  for (int i = threadIdx.x; i < n; i += 256) v[i] -= by;
}
__global__ void fill(float *v, int n, float with) {
  for (int i = threadIdx.x; i < n; i += 256) v[i] = with;
}
void run(float *v, int n, int blocks) {
  // WARN: never reads blockIdx.x
  shift<<<n, 256>>>(v, n, 1);
  shift<<<1, 256>>>(v, n, 1);
  shift<<<blocks, 256>>>(v, n, 1);
  fill<<<n, 256>>>(v, n, 1);
  fill<<<(n + 255) / 256, 256>>>(v, n, 1);
}
} // namespace one_block_walks_the_data

namespace each_thread_walks_the_data {
__global__ void add(float *out, const float *in, int n) {
  for (int i = 0; i < n; ++i) atomicAdd(&out[i], in[i]);
}
__global__ void contend(int *bins, int count) {
  for (int i = 0; i < count; ++i) atomicAdd(&bins[i], 1);
}
__global__ void addNeighbours(float *out, const int *neighbours, int n) {
  for (int i = 0; i < n; ++i)
    for (int k = 0; k < neighbours[i]; ++k) atomicAdd(&out[i], 1);
}
void run(float *out, float *in, int *bins, int n, int count) {
  // WARN: never reads threadIdx.x
  addNeighbours<<<(n + 63) / 64, 64>>>(out, bins, n);
  // WARN: never reads threadIdx.x
  add<<<(n + 63) / 64, 64>>>(out, in, n);
  add<<<1, 1>>>(out, in, n);
  contend<<<(n + 63) / 64, 64>>>(bins, count);
}
} // namespace each_thread_walks_the_data

namespace same_value {
__global__ void byBlock(float *out, const float *in) { out[blockIdx.x] = in[blockIdx.x]; }
__global__ void byRow(float *out, int rows) {
  int row = blockIdx.x * blockDim.y + threadIdx.y;
  if (row < rows) out[row] = 1;
}
void run(float *out, float *in, int rows) {
  byBlock<<<rows, 32>>>(out, in);
  byRow<<<(rows + 31) / 32, dim3(32, 32)>>>(out, rows);
}
} // namespace same_value

namespace needed_elsewhere {
__global__ void mark(float *v) { v[threadIdx.x] = 1; }
void byGrid(float *v, int n) {
  // WARN: never reads blockIdx.x
  mark<<<(n + 63) / 64, 64>>>(v);
}
void byAllocation(float *v) {
  cudaMalloc(&v, 256 * sizeof(float));
  // WARN: never reads blockIdx.x
  mark<<<4, 64>>>(v);
}
} // namespace needed_elsewhere
