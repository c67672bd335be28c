// RUN: %check_cuda %s %t

__global__ void halving(const float *in, float *out, int n) {
  __shared__ float slots[256];
  float mine = 0;
  for (int i = threadIdx.x; i < n; i += blockDim.x)
    mine += in[i];
  slots[threadIdx.x] = mine;
  for (int half = blockDim.x / 2; half > 0; half /= 2) {
    __syncthreads();
    if (threadIdx.x < half)
      slots[threadIdx.x] += slots[threadIdx.x + half];
  }
  if (threadIdx.x == 0)
    *out = slots[0];
}

void powerOfTwo(float *in, float *out, int n) { halving<<<1, 128>>>(in, out, n); }

void threeWarps(float *in, float *out) {
  // WARN: under a block of 96, 'halving' leaves 32 elements out of its result
  halving<<<1, 96>>>(in, out, 96);
}

// The threads whose sums are lost have nothing to add.
void losesOnlyZeros(float *in, float *out) { halving<<<1, 96>>>(in, out, 2); }

void sizedByTheInput(float *in, float *out, int n) {
  // WARN: under a block of 75, 'halving' leaves
  halving<<<1, n < 256 ? n : 256>>>(in, out, n);
}

void chosenByTheCaller(float *in, float *out, int n, int threads) {
  halving<<<1, threads>>>(in, out, n);
}

template <int Threads> __global__ void fixed(const float *in, float *out) {
  __shared__ float slots[256];
  slots[threadIdx.x] = in[threadIdx.x];
  __syncthreads();
  if (threadIdx.x != 0)
    return;
  float total = 0;
  for (int i = 0; i < Threads; ++i)
    total += slots[i];
  *out = total;
}

void unlikeTheTemplate(float *in, float *out) {
  fixed<128><<<1, 128>>>(in, out);
  // WARN: under a block of 64, 'fixed<128>' reads shared memory that no thread has written
  fixed<128><<<1, 64>>>(in, out);
  // WARN: under a block of 256, 'fixed<128>' leaves 128 elements out of its result
  fixed<128><<<1, 256>>>(in, out);
}

// Under any block, the first thread's element serves no one.
__global__ void shifted(const float *in, float *out) {
  __shared__ float slots[256];
  slots[threadIdx.x] = in[threadIdx.x];
  __syncthreads();
  if (threadIdx.x + 1 < blockDim.x)
    out[threadIdx.x] = slots[threadIdx.x + 1];
}

void losesOnPurpose(float *in, float *out) { shifted<<<1, 96>>>(in, out); }

__global__ void laneFromX(const float *in, float *out) {
  float sum = in[threadIdx.y * blockDim.x + threadIdx.x];
  for (int gap = 16; gap > 0; gap /= 2)
    sum += __shfl_xor_sync(~0u, sum, gap);
  if (threadIdx.x % 32 == 0)
    atomicAdd(out, sum);
}

void rows(float *in, float *out) {
  laneFromX<<<1, dim3(32, 4)>>>(in, out);
  // WARN: under a block of 16 x 4, 'laneFromX' takes the wrong lane from threadIdx.x
  laneFromX<<<1, dim3(16, 4)>>>(in, out);
}
