// A grid that is computed for more than the buffer holds.
// RUN: %check_cuda %s %t

// Neither launch has the number of elements to pass on, so there is no fix.
namespace grid_for_more_than_the_buffer {
template <typename Body> __global__ void forEach(int end, Body body) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  // WARN: the guard tests the wrong extent, so threads write past the end of 'v'
  if (i < end) body(i);
}
__global__ void number(float *v) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  // WARN: threads beyond the data write past the end of 'v'
  v[i] = i;
}
void run() {
  float *v;
  cudaMalloc(&v, 777 * sizeof(float));
  int padded = (777 + 127) / 128 * 128;
  forEach<<<padded / 128, 128>>>(padded, [=] __device__(int i) { v[i] = 0; });
  number<<<7, 128>>>(v);
}
} // namespace grid_for_more_than_the_buffer
