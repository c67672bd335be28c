// An index that wraps only for data that no GPU could hold is not at fault.
// RUN: %check_cuda %s %t

__global__ void trace(float *out, const float *square, size_t side) {
  size_t i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < side) out[i] = square[i * side + i];
}
void touched(float *out, float *square, size_t side) {
  trace<<<(side + 127) / 128, 128>>>(out, square, side);
}

__global__ void firstRow(float *square, size_t side) {
  size_t i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < side) square[i] = 0;
}
void allocated(float *square, size_t side) {
  cudaMalloc(&square, side * side * sizeof(float));
  firstRow<<<(side + 127) / 128, 128>>>(square, side);
}

__global__ void clear(float *v, size_t n) {
  // WARN: this index should reach
  // FIXED: static_cast
  size_t i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) v[i] = 0;
}
void fits(float *v, size_t n) {
  cudaMalloc(&v, n * sizeof(float));
  clear<<<(n + 127) / 128, 128>>>(v, n);
}
