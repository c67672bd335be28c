// RUN: %check_cuda %s %t
#include <cooperative_groups.h>
#include <cuda_fp16.h>
namespace cg = cooperative_groups;

__global__ void equalStores(const float *in, float *out) {
  __shared__ float scale;
  __shared__ int flag;
  scale = in[0] * 2;
  flag = 0;
  out[threadIdx.x] = scale;
  __syncthreads();
  if (in[threadIdx.x] > 0)
    flag = 1;
  __syncthreads();
  out[threadIdx.x] += flag;
}

__global__ void sameAfterButterfly(const float *in, float *out) {
  __shared__ float perWarp[2];
  float sum = in[threadIdx.x];
  for (int gap = 16; gap > 0; gap /= 2)
    sum += __shfl_xor_sync(~0u, sum, gap);
  perWarp[threadIdx.x / 32] = sum;
  __syncthreads();
  out[threadIdx.x] = perWarp[0] + perWarp[1];
}

__global__ void twoBuffers(const __half *in, __half *out, int rounds) {
  __shared__ __half first[64], second[64];
  __half *from = first, *to = second;
  from[threadIdx.x] = in[threadIdx.x];
  for (int round = 0; round < rounds; ++round) {
    __syncthreads();
    to[threadIdx.x] = from[(threadIdx.x + 1) % 64];
    __half *old = from;
    from = to;
    to = old;
  }
  out[threadIdx.x] = from[threadIdx.x];
}

__global__ void dataPicksOneThread(const int *keys, int *out) {
  __shared__ int where;
  if (keys[threadIdx.x] == 7)
    where = threadIdx.x;
  __syncthreads();
  out[threadIdx.x] = where;
}

__global__ void testBeforeAtomic(const int *in, int *out) {
  __shared__ int most;
  if (threadIdx.x == 0)
    most = 0;
  __syncthreads();
  for (int i = threadIdx.x; i < 256; i += 64)
    if (in[i] > most)
      atomicMax(&most, in[i]);
  __syncthreads();
  out[threadIdx.x] = most;
}

__global__ void consumerComesFirst(float *data) {
  __shared__ float handed[32];
  if (threadIdx.x < 32) {
    asm volatile("bar.sync 1, 64;");
    data[threadIdx.x] = handed[threadIdx.x];
  } else {
    handed[threadIdx.x - 32] = data[threadIdx.x];
    asm volatile("bar.arrive 1, 64;");
  }
}

__global__ void underALock(const float *in, float *out) {
  __shared__ int lock;
  __shared__ float total;
  if (threadIdx.x == 0)
    lock = total = 0;
  __syncthreads();
  while (atomicCAS(&lock, 0, 1) != 0) {
  }
  total += in[threadIdx.x];
  atomicExch(&lock, 0);
  __syncthreads();
  out[threadIdx.x] = total;
}

__global__ void withinTiles(float *data) {
  __shared__ float slots[64];
  cg::thread_block block = cg::this_thread_block();
  auto tile = cg::tiled_partition<16>(block);
  slots[threadIdx.x] = data[threadIdx.x];
  tile.sync();
  float neighbour = slots[threadIdx.x ^ 8];
  cg::sync(block);
  data[threadIdx.x] = neighbour + slots[63 - threadIdx.x];
}

__global__ void unwrittenButUnused(const float *in, float *out) {
  __shared__ float perWarp[32];
  if (threadIdx.x % 32 == 0)
    perWarp[threadIdx.x / 32] = in[threadIdx.x];
  __syncthreads();
  float maybe = perWarp[threadIdx.x % 32];
  out[threadIdx.x] = threadIdx.x % 32 < 2 ? maybe : 0;
}

// The kernel is meant for rows of at most 32, which would otherwise overlap.
__global__ void narrowRows(const float *in, float *out, int width) {
  __shared__ float rows[2][32];
  if (threadIdx.x < width) {
    rows[0][threadIdx.x] = in[threadIdx.x];
    rows[1][threadIdx.x] = in[width + threadIdx.x];
    out[threadIdx.x] = rows[0][threadIdx.x] + rows[1][threadIdx.x];
  }
}

// Each thread takes four items, so their number is a multiple of four.
__global__ void wholeQuads(const float *in, float *out, int n) {
  __shared__ float slots[256];
  int first = blockIdx.x * 256 + threadIdx.x * 4;
  for (int k = 0; k < 4; ++k)
    if (first + k < n)
      slots[threadIdx.x * 4 + k] = in[first + k];
  if (first < n)
    out[first / 4] = slots[threadIdx.x * 4 + 3];
}

void run(float *in, float *out, int *keys, int *found, __half *halves, int n) {
  equalStores<<<1, 64>>>(in, out);
  sameAfterButterfly<<<1, 64>>>(in, out);
  twoBuffers<<<1, 64>>>(halves, halves, n);
  dataPicksOneThread<<<1, 64>>>(keys, found);
  testBeforeAtomic<<<1, 64>>>(keys, found);
  consumerComesFirst<<<1, 64>>>(in);
  underALock<<<1, 64>>>(in, out);
  withinTiles<<<1, 64>>>(in);
  unwrittenButUnused<<<1, 64>>>(in, out);
  narrowRows<<<1, 64>>>(in, out, n);
  wholeQuads<<<(n + 255) / 256, 64>>>(in, out, n);
}
