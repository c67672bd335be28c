// RUN: %check_cuda %s %t

__global__ void sweep(int *data, int n) {
  extern __shared__ int tree[];
  int t = threadIdx.x;
  tree[t] = t < n ? data[t] : 0;
  for (int span = 1; span < blockDim.x; span *= 2) {
    __syncthreads();
    if ((t + 1) % (2 * span) == 0)
      tree[t] += tree[t - span];
  }
  for (int span = blockDim.x / 4; span > 0; span /= 2) {
    __syncthreads();
    if ((t + 1) % (2 * span) == 0 && t + span < blockDim.x)
      tree[t + span] += tree[t];
  }
  __syncthreads();
  if (t < n)
    data[t] = tree[t];
}

void scans(int *data) {
  sweep<<<1, 128, 128 * sizeof(int)>>>(data, 90);
  // WARN: under a block of 96, 'sweep' combines the wrong elements
  sweep<<<1, 96, 96 * sizeof(int)>>>(data, 90);
}

__global__ void sumRows(const float *in, float *out) {
  float sum = 0;
  for (int i = threadIdx.x; i < 64; i += blockDim.x)
    sum += in[threadIdx.y * 64 + i];
  for (int gap = 16; gap > 0; gap /= 2)
    sum += __shfl_xor_sync(~0u, sum, gap);
  if (threadIdx.x == 0)
    out[threadIdx.y] = sum;
}

void rows(float *in, float *out) {
  sumRows<<<1, dim3(32, 4)>>>(in, out);
  // WARN: under a block of 16 x 4, 'sumRows' combines the wrong elements
  sumRows<<<1, dim3(16, 4)>>>(in, out);
}

// It is written for 16 threads, and does not serve as 32.
__global__ void mirror(float *data) {
  __shared__ float slots[16];
  slots[15 - threadIdx.x] = data[threadIdx.x];
  __syncthreads();
  data[threadIdx.x] = slots[threadIdx.x / 2];
}

void halfAWarp(float *data) { mirror<<<1, 16>>>(data); }

// The table has room for more threads than this launch has.
__global__ void scale(const float *weights, float *data) {
  __shared__ float table[128];
  for (int i = threadIdx.x; i < 128; i += blockDim.x)
    table[i] = weights[i];
  __syncthreads();
  data[threadIdx.x] *= table[threadIdx.x];
}

// The rows are padded, and the caller says how much of each counts.
__global__ void sumPrefix(const float *in, float *out, int columns) {
  __shared__ float row[128];
  row[threadIdx.x] = in[threadIdx.x];
  __syncthreads();
  float sum = 0;
  for (int i = 0; i < columns && threadIdx.x == 0; ++i)
    sum += row[i];
  if (threadIdx.x == 0)
    *out = sum;
}

void spareData(float *in, float *out) {
  scale<<<1, 96>>>(in, out);
  sumPrefix<<<1, 128>>>(in, out, 96);
}

// The input is padded, and the last block has a warp that lies past its end.
__global__ void prefixSums(const float *in, float *out, int n) {
  __shared__ float row[64];
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  row[threadIdx.x] = in[i];
  __syncthreads();
  float sum = 0;
  for (int k = 0; k <= threadIdx.x; ++k)
    sum += row[k];
  if (i < n)
    out[i] = sum;
}

void raggedEnd(float *in, float *out) { prefixSums<<<2, 64>>>(in, out, 96); }
