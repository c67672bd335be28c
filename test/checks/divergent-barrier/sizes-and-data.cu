// RUN: %check_cuda %s %t

__global__ void ownDepth(const int *depths, float *data) {
  for (int level = 0; level < depths[threadIdx.x]; ++level)
    // WARN: thread 0 waits at '__syncthreads' for thread 1
    __syncthreads();
  __syncthreads();
  data[threadIdx.x] = 0;
}

__global__ void commonDepth(const int *depths, float *data) {
  for (int level = 0; level < depths[blockIdx.x]; ++level)
    __syncthreads();
  __syncthreads();
  data[threadIdx.x] = 0;
}

__global__ void dataEndsThreads(const int *alive, float *data) {
  if (!alive[threadIdx.x])
    return;
  __syncthreads();
  __syncthreads();
  data[threadIdx.x] = 0;
}

__global__ void anyLength(float *data, int n) {
  for (int i = threadIdx.x; i < n; i += blockDim.x) {
    data[i] = 0;
    // WARN: for thread 11, which does not come
    __syncthreads();
  }
  __syncthreads();
}

__global__ void wholeRounds(float *data, int n) {
  for (int i = threadIdx.x; i < n; i += blockDim.x) {
    data[i] = 0;
    __syncthreads();
  }
  __syncthreads();
}

void run(int *depths, float *data, int n) {
  ownDepth<<<1, 64>>>(depths, data);
  commonDepth<<<1, 64>>>(depths, data);
  dataEndsThreads<<<1, 64>>>(depths, data);
  anyLength<<<1, 64>>>(data, n);
  if (n % 64 == 0)
    wholeRounds<<<1, 64>>>(data, n);
}
