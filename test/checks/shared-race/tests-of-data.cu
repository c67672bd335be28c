// RUN: %check_cuda %s %t

__device__ void swapPairs(float *data) {
  __shared__ float slots[64];
  slots[threadIdx.x] = data[threadIdx.x];
  data[threadIdx.x] = slots[threadIdx.x ^ 1];
}

__device__ void swapIfLong(const int *length, float *data) {
  if (*length > 32)
    swapPairs(data);
}

__device__ void swapInModeTwo(const int *mode, float *data) {
  if (*mode == 2)
    swapPairs(data);
}

__device__ void swapIfPositive(const float *weight, float *data) {
  if (*weight > 0)
    swapPairs(data);
}

__global__ void disjointRanges(const int *length, float *data) {
  if (*length <= 32)
    swapIfLong(length, data);
}

__global__ void otherMode(const int *mode, float *data) {
  if (*mode == 1)
    swapInModeTwo(mode, data);
}

__global__ void negatedTest(const float *weight, float *data) {
  if (*weight > 0)
    return;
  swapIfPositive(weight, data);
}

__global__ void oneLengthInCommon(const int *length, float *data) {
  __shared__ float slots[64];
  if (*length > 33)
    return;
  if (*length > 32) {
    slots[threadIdx.x] = data[threadIdx.x];
    // WARN: thread 0 reads 'slots[1]' while thread 1 writes it
    data[threadIdx.x] = slots[threadIdx.x ^ 1];
  }
}

void run(int *numbers, float *weight, float *data) {
  disjointRanges<<<1, 64>>>(numbers, data);
  otherMode<<<1, 64>>>(numbers, data);
  negatedTest<<<1, 64>>>(weight, data);
  oneLengthInCommon<<<1, 64>>>(numbers, data);
}
