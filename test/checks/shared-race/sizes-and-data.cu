// RUN: %check_cuda %s %t --fix-notes

namespace index_from_data {
__global__ void histogram(const unsigned char *in, int *out) {
  __shared__ int bins[256];
  bins[threadIdx.x] = 0;
  // WARN: updates 'bins[0]' while thread 0 writes it
  // FIXED: __syncthreads();
  atomicAdd(&bins[in[threadIdx.x]], 1);
  __syncthreads();
  out[threadIdx.x] = bins[threadIdx.x];
}
__global__ void ownBins(const unsigned char *in, int *out) {
  __shared__ int bins[64][4];
  for (int bin = 0; bin < 4; ++bin)
    bins[threadIdx.x][bin] = 0;
  ++bins[threadIdx.x][in[threadIdx.x]];
  out[threadIdx.x] = bins[threadIdx.x][0];
}
void run(unsigned char *in, int *out) {
  histogram<<<1, 256>>>(in, out);
  ownBins<<<1, 64>>>(in, out);
}
} // namespace index_from_data

namespace capped_grid {
__global__ void spread(float *data, int rows) {
  __shared__ float first;
  for (int row = blockIdx.x; row < rows; row += gridDim.x) {
    if (threadIdx.x == 0)
      // WARN: thread 0 writes 'first' while thread 32 reads it
      // FIXED: __syncthreads();
      first = data[size_t(row) * 64];
    __syncthreads();
    data[size_t(row) * 64 + threadIdx.x] = first;
  }
}
void run(float *data, int rows) { spread<<<rows < 65535 ? rows : 65535, 64>>>(data, rows); }
} // namespace capped_grid

namespace one_row_each {
__global__ void spread(float *data, int rows) {
  __shared__ float first;
  for (int row = blockIdx.x; row < rows; row += gridDim.x) {
    if (threadIdx.x == 0)
      first = data[size_t(row) * 64];
    __syncthreads();
    data[size_t(row) * 64 + threadIdx.x] = first;
  }
}
void run(float *data, int rows) { spread<<<rows, 64>>>(data, rows); }
} // namespace one_row_each

namespace bound_from_memory {
__constant__ int count;
__global__ void pairs(float *data) {
  __shared__ float slots[64];
  if (threadIdx.x < count) {
    slots[threadIdx.x] = data[threadIdx.x];
    // WARN: thread 0 reads 'slots[1]' while thread 1 writes it
    data[threadIdx.x] = slots[threadIdx.x ^ 1];
  }
}
// The rows would overlap only for a count that also overruns the second.
__global__ void narrowRows(float *data) {
  __shared__ float rows[2][32];
  if (threadIdx.x < count) {
    rows[0][threadIdx.x] = data[threadIdx.x];
    rows[1][threadIdx.x] = data[64 + threadIdx.x];
    data[threadIdx.x] = rows[0][threadIdx.x] + rows[1][threadIdx.x];
  }
}
void run(float *data) {
  pairs<<<1, 64>>>(data);
  narrowRows<<<1, 64>>>(data);
}
} // namespace bound_from_memory

namespace block_from_the_caller {
// It may be meant for one warp.
__global__ void swapPairs(float *data) {
  __shared__ float slots[32];
  slots[threadIdx.x % 32] = data[threadIdx.x];
  __syncwarp();
  data[threadIdx.x] = slots[threadIdx.x % 32 ^ 1];
}
void run(float *data, int threads) { swapPairs<<<1, threads>>>(data); }
} // namespace block_from_the_caller

namespace ranks_from_one {
__global__ void scatter(const int *ranks, float *data) {
  __shared__ float sorted[65];
  if (threadIdx.x == 0)
    sorted[0] = 0;
  sorted[ranks[threadIdx.x]] = data[threadIdx.x];
  __syncthreads();
  data[threadIdx.x] = sorted[threadIdx.x];
}
void run(int *ranks, float *data) { scatter<<<1, 64>>>(ranks, data); }
} // namespace ranks_from_one

namespace endless_loop {
__global__ void parks(const int *failed) {
  __syncthreads();
  if (*failed)
    for (;;) {
    }
}
void run(int *failed) { parks<<<1, 64>>>(failed); }
} // namespace endless_loop

// No halving of the two sizes meets the condition, but the rows can stay round.
namespace sizes_under_a_condition {
__global__ void mirrorLastTile(const float *in, float *out, int rows, int stride) {
  __shared__ float slots[64];
  int inLastTile = (rows - 1) % 64 + 1;
  if (threadIdx.x < inLastTile)
    slots[threadIdx.x] = in[threadIdx.x];
  __syncthreads();
  out[threadIdx.x * stride] = slots[63 - threadIdx.x];
}
void run(float *in, float *out, int rows, int stride) {
  if (stride < rows)
    mirrorLastTile<<<1, 64>>>(in, out, rows, stride);
}
} // namespace sizes_under_a_condition

namespace sizes_that_callers_keep_in_step {
// The table has an entry for each 32 items, and the scores lie behind it.
__global__ void score(float *out, int entries) {
  extern __shared__ float memory[];
  float *table = memory, *scores = memory + entries;
  for (int i = threadIdx.x; i < entries; i += 64) table[i] = i;
  __syncthreads();
  for (int i = threadIdx.x; i < 512; i += 64) scores[i] = table[(blockIdx.y * 512 + i) / 32];
  __syncthreads();
  out[blockIdx.y * 64 + threadIdx.x] = scores[511 - threadIdx.x];
}
void run(float *out, int items, int entries) {
  score<<<dim3(1, (items + 511) / 512), 64, (entries + 512) * sizeof(float)>>>(out, entries);
}

__global__ void reverse(float *v, int n) {
  extern __shared__ float memory[];
  float *items = memory + n;
  items[threadIdx.x] = v[threadIdx.x];
  // WARN: of the dynamic shared memory while
  // FIXED: __syncthreads();
  v[threadIdx.x] = items[63 - threadIdx.x];
}
void inOnePart(float *v, int n) { reverse<<<1, 64, (n + 64) * sizeof(float)>>>(v, n); }
} // namespace sizes_that_callers_keep_in_step
