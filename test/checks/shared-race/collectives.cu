// RUN: %check_cuda %s %t
#include <cub/block/block_reduce.cuh>

using Reduce = cub::BlockReduce<float, 128>;

__global__ void reused(const float *in, float *out) {
  __shared__ Reduce::TempStorage storage;
  float sum = Reduce(storage).Sum(in[threadIdx.x]);
  // WARN: 'Sum' reuses temporary storage that other threads may still be using
  // FIXED: __syncthreads();
  float squares = Reduce(storage).Sum(in[threadIdx.x] * in[threadIdx.x]);
  if (threadIdx.x == 0)
    *out = sum + squares;
}

__global__ void takingTurns(const float *in, float *out) {
  __shared__ Reduce::TempStorage first, second;
  float sum = Reduce(first).Sum(in[threadIdx.x]);
  sum += Reduce(second).Sum(in[threadIdx.x]);
  sum += Reduce(first).Sum(in[threadIdx.x]);
  if (threadIdx.x == 0)
    *out = sum;
}

__global__ void leftEarly(const float *in, float *out, int n) {
  __shared__ Reduce::TempStorage storage;
  if (threadIdx.x >= n)
    return;
  // WARN: 'Sum' needs every thread of the block, and thread 100 does not come [divergent-barrier]
  float sum = Reduce(storage).Sum(in[threadIdx.x]);
  if (threadIdx.x == 0)
    *out = sum;
}

__global__ void toldHowMany(const float *in, float *out) {
  __shared__ Reduce::TempStorage storage;
  float sum = Reduce(storage).Sum(in[threadIdx.x], blockDim.x);
  if (threadIdx.x == 0)
    *out = sum;
}

void run(float *in, float *out) {
  reused<<<1, 128>>>(in, out);
  takingTurns<<<1, 128>>>(in, out);
  leftEarly<<<1, 128>>>(in, out, 100);
  toldHowMany<<<1, 64>>>(in, out);
  // WARN: under a block of 64, 'takingTurns' calls a collective that is declared for 128 [block-shape]
  takingTurns<<<1, 64>>>(in, out);
}
