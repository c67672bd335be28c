// RUN: %check_cuda %s %t

__global__ void underACondition(float *data) {
  if (threadIdx.x < 32)
    // WARN: thread 0 waits at '__syncthreads' for thread 32, which does not come
    __syncthreads();
  __syncthreads();
  data[threadIdx.x] = 0;
}

__global__ void unevenRounds(float *data, int n) {
  for (int i = threadIdx.x; i < n; i += blockDim.x) {
    data[i] = 0;
    // WARN: for thread 36, which does not come
    __syncthreads();
  }
  __syncthreads();
}

__global__ void maskNamesSleepers(float *data) {
  if (threadIdx.x < 16)
    // WARN: thread 0 waits at '__syncwarp' for thread 16
    __syncwarp();
  __syncthreads();
  data[threadIdx.x] = 0;
}

__global__ void notInItsMask(int *data) {
  // WARN: thread 8 calls '__shfl_sync' with the mask 0x000000ff, which lacks its own lane 8
  data[threadIdx.x] = __shfl_sync(0xff, data[threadIdx.x], 0);
}

__global__ void sumsAbsentLanes(const float *in, float *out) {
  float sum = in[threadIdx.x];
  for (int gap = 16; gap > 0; gap /= 2)
    // WARN: which lies beyond the block
    sum += __shfl_down_sync(~0u, sum, gap);
  if (threadIdx.x % 32 == 0)
    out[threadIdx.x / 32] = sum;
}

__global__ void leavesEarly(float *data, int n) {
  __shared__ float first;
  if (threadIdx.x >= n)
    return;
  if (threadIdx.x == 0)
    first = data[0];
  __syncthreads();
  data[threadIdx.x] = first;
}

__global__ void dropsAbsentLanes(const float *in, float *out) {
  float sum = in[threadIdx.x];
  for (int gap = 16; gap > 0; gap /= 2) {
    float other = __shfl_down_sync(~0u, sum, gap);
    if (threadIdx.x + gap < blockDim.x)
      sum += other;
  }
  if (threadIdx.x % 32 == 0)
    out[threadIdx.x / 32] = sum;
}

__global__ void halvesMeetInTwoCalls(float *data) {
  __shared__ float handed[16];
  if (threadIdx.x < 16) {
    __syncwarp();
    data[threadIdx.x] = handed[threadIdx.x];
  } else {
    handed[threadIdx.x - 16] = data[threadIdx.x];
    __syncwarp();
  }
}

__global__ void maskFromABallot(int *data) {
  unsigned mask = __ballot_sync(~0u, threadIdx.x < 20);
  if (threadIdx.x < 20)
    data[threadIdx.x] = __shfl_sync(mask, data[threadIdx.x], 3);
  __syncthreads();
}

void run(float *in, float *out, int *numbers) {
  underACondition<<<1, 64>>>(in);
  unevenRounds<<<1, 64>>>(in, 100);
  maskNamesSleepers<<<1, 64>>>(in);
  notInItsMask<<<1, 32>>>(numbers);
  sumsAbsentLanes<<<1, 48>>>(in, out);
  leavesEarly<<<1, 64>>>(in, 40);
  dropsAbsentLanes<<<1, 48>>>(in, out);
  halvesMeetInTwoCalls<<<1, 32>>>(in);
  maskFromABallot<<<1, 32>>>(numbers);
}
