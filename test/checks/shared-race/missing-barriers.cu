// RUN: %check_cuda %s %t

namespace after_a_load {
__global__ void reverse(float *data) {
  __shared__ float tile[128];
  tile[threadIdx.x] = data[threadIdx.x];
  // WARN: thread 0 reads 'tile[127]' while thread 127 writes it
  // FIXED: __syncthreads();
  data[threadIdx.x] = tile[127 - threadIdx.x];
}
void run(float *data) { reverse<<<1, 128>>>(data); }
} // namespace after_a_load

namespace around_a_tile_loop {
__global__ void sum(const float *in, float *out, int tiles) {
  __shared__ float tile[8][16];
  float total = 0;
  for (int t = 0; t < tiles; ++t) {
    // WARN: writes 'tile[0][0]' while thread (
    // FIXED: __syncthreads();
    tile[threadIdx.y][threadIdx.x] = in[t * 128 + threadIdx.y * 16 + threadIdx.x];
    __syncthreads();
    for (int k = 0; k < 8; ++k)
      total += tile[k][threadIdx.x];
  }
  out[threadIdx.y * 16 + threadIdx.x] = total;
}
void run(float *in, float *out, int tiles) { sum<<<1, dim3(16, 8)>>>(in, out, tiles); }
} // namespace around_a_tile_loop

namespace counter_cleared_late {
__global__ void count(const int *in, int *out) {
  __shared__ int found;
  if (threadIdx.x == 0)
    found = 0;
  if (in[threadIdx.x] > 0)
    // WARN: updates 'found' while thread 0 writes it
    // FIXED: __syncthreads();
    atomicAdd(&found, 1);
  __syncthreads();
  if (threadIdx.x == 0)
    *out = found;
}
void run(int *in, int *out) { count<<<1, 64>>>(in, out); }
} // namespace counter_cleared_late

namespace total_read_early {
__global__ void count(const int *in, int *out) {
  __shared__ int total;
  if (threadIdx.x == 0)
    total = 0;
  __syncthreads();
  atomicAdd(&total, in[threadIdx.x]);
  if (threadIdx.x == 0)
    // WARN: thread 0 reads 'total' while thread
    // FIXED: __syncthreads();
    *out = total;
}
void run(int *in, int *out) { count<<<1, 64>>>(in, out); }
} // namespace total_read_early

namespace within_one_statement {
__global__ void scan(int *data) {
  __shared__ int sums[64];
  sums[threadIdx.x] = data[threadIdx.x];
  __syncthreads();
  for (int gap = 1; gap < 64; gap *= 2) {
    if (threadIdx.x >= gap)
      // WARN: writes 'sums[
      sums[threadIdx.x] += sums[threadIdx.x - gap];
    __syncthreads();
  }
  data[threadIdx.x] = sums[threadIdx.x];
}
void run(int *data) { scan<<<1, 64>>>(data); }
} // namespace within_one_statement

namespace rows_share_a_slot {
__global__ void stage(const float *in, float *out) {
  __shared__ float row[32];
  // WARN: writes 'row[0]' while thread (0, 0) writes it
  row[threadIdx.x] = in[threadIdx.y * 32 + threadIdx.x];
  __syncthreads();
  out[threadIdx.y * 32 + threadIdx.x] = row[31 - threadIdx.x];
}
void run(float *in, float *out) { stage<<<1, dim3(32, 2)>>>(in, out); }
} // namespace rows_share_a_slot

namespace only_some_threads_could_wait {
__global__ void swapPairs(float *data) {
  __shared__ float slots[32];
  if (threadIdx.x < 32) {
    slots[threadIdx.x] = data[threadIdx.x];
    // WARN: thread 0 reads 'slots[1]' while thread 1 writes it
    data[threadIdx.x] = slots[threadIdx.x ^ 1];
  }
}
void run(float *data) { swapPairs<<<1, 64>>>(data); }
} // namespace only_some_threads_could_wait

namespace never_written {
__global__ void merge(const int *in, int *out) {
  __shared__ int perWarp[8];
  if (threadIdx.x % 32 == 0)
    perWarp[threadIdx.x / 32] = in[threadIdx.x];
  __syncthreads();
  int total = 0;
  for (int warp = 0; warp < 8; ++warp)
    // WARN: reads 'perWarp[2]', which no thread has written
    total += perWarp[warp];
  out[threadIdx.x] = total;
}
void run(int *in, int *out) { merge<<<1, 64>>>(in, out); }
} // namespace never_written

namespace spare_threads_leave_gaps {
__global__ void pairs(const float *in, float *out, int n) {
  __shared__ float slots[128];
  int i = blockIdx.x * 128 + threadIdx.x;
  if (i >= n)
    return;
  slots[threadIdx.x] = in[i];
  __syncthreads();
  // WARN: thread 74 reads 'slots[75]', which no thread has written
  out[i] = slots[threadIdx.x ^ 1];
}
void run(float *in, float *out, int n) { pairs<<<(n + 127) / 128, 128>>>(in, out, n); }
} // namespace spare_threads_leave_gaps
