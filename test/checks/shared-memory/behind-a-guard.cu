// A count that guards the position in the grid does not keep a block small.
// RUN: %check_cuda %s %t

template <int Slots> __global__ void stage(float *v, int n) {
  __shared__ float pairs[Slots];
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  // WARN: threads write outside the shared array 'pairs'
  pairs[2 * threadIdx.x] = v[i];
  v[i] = pairs[2 * threadIdx.x];
}
void tooFew(float *v, int n) { stage<128><<<(n + 127) / 128, 128>>>(v, n); }

__global__ void stageDynamic(float *v, int n) {
  extern __shared__ float slots[];
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) v[i] = slots[threadIdx.x] = v[i];
}
void dynamic(float *v, int n) {
  // WARN: the launch gives 'stageDynamic' 256 bytes of shared memory, and it uses more
  stageDynamic<<<(n + 127) / 128, 128, 64 * sizeof(float)>>>(v, n);
  stageDynamic<<<(n + 127) / 128, 128, 128 * sizeof(float)>>>(v, n);
}
// The callers may keep to 64 items.
void oneBlock(float *v, int n) { stageDynamic<<<1, 128, 64 * sizeof(float)>>>(v, n); }

// So they may here, where each block holds all of them.
__global__ void holdAll(float *v, int n) {
  __shared__ float all[512];
  for (int k = threadIdx.x; k < n; k += blockDim.x) all[k] = v[k];
  __syncthreads();
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) v[i] = all[0];
}
void small(float *v, int n) { holdAll<<<(n + 127) / 128, 128>>>(v, n); }
