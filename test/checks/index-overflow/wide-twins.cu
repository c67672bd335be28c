// A cast to 64 bits shows that a product needs them.
// RUN: %check_cuda %s %t

namespace cast_in_one_place {
__global__ void copy(float *to, const float *from, int pitch) {
  int row = blockIdx.x;
  float value = from[size_t(row) * pitch];
  // WARN: this index should reach
  // NOTE: this cast shows that the product needs 64 bits
  // FIXED: to[static_cast<long long>(row) * pitch] = value;
  to[row * pitch] = value;
}
void run(float *to, float *from, int rows, int pitch) { copy<<<rows, 1>>>(to, from, pitch); }
} // namespace cast_in_one_place

namespace cut_again {
__global__ void clear(float *m, int pitch) {
  // WARN: this index should reach
  int start = static_cast<long>(blockIdx.x) * pitch;
  m[start] = 0;
}
void run(float *m, int rows, int pitch) { clear<<<rows, 1>>>(m, pitch); }
} // namespace cut_again

namespace cast_too_late {
__global__ void clear(float *m, unsigned pitch) {
  // WARN: this index should reach
  // FIXED: static_cast<size_t>(blockIdx.x) * pitch
  m[static_cast<size_t>(blockIdx.x * pitch)] = 0;
}
void run(float *m, int rows, int pitch) { clear<<<rows, 1>>>(m, pitch); }
} // namespace cast_too_late

namespace another_product {
__global__ void scale(float *m, const float *factors, int pitch, int groups) {
  int row = blockIdx.x;
  m[size_t(row) * pitch] = factors[row * groups];
}
void run(float *m, float *factors, int rows, int pitch, int groups) { scale<<<rows, 1>>>(m, factors, pitch, groups); }
} // namespace another_product

namespace count_that_fits_an_int {
__global__ void clear(float *v, int n) {
  int i = static_cast<long>(blockIdx.x) * blockDim.x + threadIdx.x;
  if (i < n) v[i] = 0;
}
void run(float *v, int n) { clear<<<(n + 255) / 256, 256>>>(v, n); }
} // namespace count_that_fits_an_int
