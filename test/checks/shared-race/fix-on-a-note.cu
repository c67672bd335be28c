// RUN: %check_cuda %s %t --fix-notes

// The data decides how often the loop goes round.
__global__ void walk(const int *lengths, float *data) {
  __shared__ float tile[64];
  float sum = 0;
  for (int round = 0; round < lengths[blockIdx.x]; ++round) {
    // WARN: writes 'tile[0]' while thread 63 reads it
    // NOTE: assuming that all threads of a block come to the barrier
    // FIXED: __syncthreads();
    tile[threadIdx.x] = data[round * 64 + threadIdx.x];
    __syncthreads();
    sum += tile[63 - threadIdx.x];
  }
  data[threadIdx.x] = sum;
}
void run(int *lengths, float *data) { walk<<<1, 64>>>(lengths, data); }
