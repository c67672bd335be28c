// Kernels and launches that are not meant to reach every item.
// RUN: %check_cuda %s %t --fix-notes

__global__ void zero(float *v, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) v[i] = 0;
}

namespace interior_only {
__global__ void smooth(float *out, const float *in, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x + 1;
  if (i < n - 1) out[i] = in[i - 1] + in[i + 1];
}
void run(float *out, float *in, int n) { smooth<<<(n - 2 + 63) / 64, 64>>>(out, in, n); }
} // namespace interior_only

namespace every_other_item {
__global__ void relax(float *v, int n, int parity) {
  int i = 2 * (blockIdx.x * blockDim.x + threadIdx.x) + parity;
  if (i < n) v[i] *= 0.5f;
}
void run(float *v, int n) {
  for (int parity = 0; parity < 2; ++parity) relax<<<(n + 127) / 128, 64>>>(v, n, parity);
}
} // namespace every_other_item

namespace pairs_swapped {
__global__ void reverse(float *v, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n / 2) return;
  float first = v[i];
  v[i] = v[n - 1 - i];
  v[n - 1 - i] = first;
}
void run(float *v, int n) { reverse<<<(n / 2 + 63) / 64, 64>>>(v, n); }
} // namespace pairs_swapped

namespace warm_up {
void run(float *v, int n) {
  zero<<<1, 32>>>(v, n);
  zero<<<(n + 255) / 256, 256>>>(v, n);
}
} // namespace warm_up

namespace threshold_for_a_random_number {
__global__ void thinOut(char *v, unsigned threshold) {
  unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i * 22695477u + 1 < threshold) v[i] = 0;
}
void run(char *v) { thinOut<<<2, 32>>>(v, 2000000000u); }
} // namespace threshold_for_a_random_number
