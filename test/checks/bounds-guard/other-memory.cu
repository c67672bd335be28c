// Accesses that are no plain subscript of a pointer.
// RUN: %check_cuda %s %t --fix-notes

#include <cuda/atomic>

namespace atomic_reference {
__global__ void tally(int *bins, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  // WARN: threads beyond the data
  // FIXED: if (i >= n) return;
  cuda::atomic_ref<int, cuda::thread_scope_device>(bins[i]).fetch_add(1);
}
void run(int n) {
  int *bins;
  cudaMalloc(&bins, n * sizeof(int));
  tally<<<(n + 63) / 64, 64>>>(bins, n);
}
} // namespace atomic_reference

namespace local_array {
template <int Last> __global__ void sum(float *out) {
  float terms[3];
  for (int k = 0; k <= Last; ++k)
    // WARN: past the end of 'terms'
    terms[k] = k;
  *out = terms[0];
}
void run(float *out) {
  sum<2><<<1, 1>>>(out);
  sum<3><<<1, 1>>>(out);
}
} // namespace local_array

namespace array_in_an_argument {
struct Weights {
  float of[6];
  float bias;
};
__global__ void wide(Weights w, float *out) {
  // WARN: past the end of
  out[threadIdx.x] = w.of[threadIdx.x];
}
__global__ void exact(Weights w, float *out) { out[threadIdx.x] = w.of[threadIdx.x]; }
void run(Weights w, float *out) {
  wide<<<1, 7>>>(w, out);
  exact<<<1, 6>>>(w, out);
}
} // namespace array_in_an_argument

namespace counted_in_the_buffers_type {
__global__ void halves(double *values) {
  // WARN: past the end of
  // NOTE: holds 10 elements
  reinterpret_cast<float *>(values)[threadIdx.x] = 0;
}
void run() {
  double *values;
  cudaMalloc(&values, 10 * sizeof(double));
  halves<<<1, 32>>>(values);
}
} // namespace counted_in_the_buffers_type
