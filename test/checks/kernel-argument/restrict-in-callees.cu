// One buffer for two __restrict__ parameters of a device function.
// RUN: %check_cuda %s %t

__device__ float load(const float *from) { return *from; }
__device__ void twice(float *__restrict__ out, const float *__restrict__ in) {
  float *mine = out + threadIdx.x;
  *mine = in[threadIdx.x];
  *mine += load(&in[threadIdx.x]);
}
__device__ void negate(float *__restrict__ out, const float *__restrict__ in) {
  out[threadIdx.x] = -in[threadIdx.x];
}
__device__ float product(const float *__restrict__ a, const float *__restrict__ b) {
  return a[threadIdx.x] * b[threadIdx.x];
}

__global__ void inPlace(float *v) { twice(v, v); }
__global__ void itemByItem(float *v) { negate(v, v); }
__global__ void handsOn(float *out, const float *in) { twice(out, in); }
__global__ void halves(float *v) { twice(v + 32, v); }
__global__ void apart(float *v, int distance) { twice(v + distance, v); }
__global__ void onlyReads(float *v) { v[threadIdx.x] = product(v, v); }
__global__ void backAndForth(float *a, float *b) {
  twice(a, b);
  twice(b, a);
}
__global__ void rowByRow(float *m, int rows) {
  for (int row = 1; row < rows; ++row) twice(m + row * 32, m + (row - 1) * 32);
}

void run(float *v, float *w, int n) {
  // WARN: one buffer is passed as both 'out' and 'in'
  inPlace<<<1, 32>>>(v);
  // WARN: one buffer is passed as both 'out' and 'in'
  handsOn<<<1, 32>>>(v, v);
  handsOn<<<1, 32>>>(v, w);
  itemByItem<<<1, 32>>>(v);
  halves<<<1, 32>>>(v);
  apart<<<1, 32>>>(v, n);
  onlyReads<<<1, 32>>>(v);
  backAndForth<<<1, 32>>>(v, w);
  rowByRow<<<1, 32>>>(v, n);
}
