// A fix must not take work from another launch of the kernel, or from a surplus thread.
// RUN: %check_cuda %s %t

namespace told_the_last_item {
__global__ void zero(float *v, int last) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  // WARN: the guard is off by one
  if (i <= last) v[i] = 0;
}
void right(float *v, int n) { zero<<<(n + 255) / 256, 256>>>(v, n - 1); }
void wrong(float *v, int n) { zero<<<(n + 255) / 256, 256>>>(v, n); }
} // namespace told_the_last_item

namespace several_rows_at_once {
__global__ void addBias(float *v, const float *bias, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  // WARN: threads beyond the 1000 items read 'v'
  v[i] += bias[i % n];
}
void one(float *v, float *bias, int n) { addBias<<<(n + 255) / 256, 256>>>(v, bias, n); }
void many(float *v, float *bias, int n, int rows) { addBias<<<rows * (n >> 8), 256>>>(v, bias, n); }
} // namespace several_rows_at_once

namespace last_thread_signals {
__global__ void zero(float *v, int *done, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  // WARN: threads beyond the 1000 items write to 'v'
  // FIXED: if (i < n) v[i] = 0;
  v[i] = 0;
  if (threadIdx.x == blockDim.x - 1) atomicAdd(done, 1);
}
void run(float *v, int *done, int n) { zero<<<(n + 255) / 256, 256>>>(v, done, n); }
} // namespace last_thread_signals

namespace padding_is_filled {
__global__ void pad(float *v, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  v[i] = i < n ? v[i] : 0;
}
void run(float *v, int n) { pad<<<(n + 255) / 256, 256>>>(v, n); }
} // namespace padding_is_filled
