// Bounds that the kernel does not get as a plain parameter, or tests indirectly.
// RUN: %check_cuda %s %t --fix-notes

namespace row_offsets {
__global__ void degrees(int *out, const int *offsets, int rows) {
  int r = blockIdx.x * blockDim.x + threadIdx.x;
  if (r < rows) out[r] = offsets[r + 1] - offsets[r];
}
void run(int *out, int *offsets, int rows) { degrees<<<(rows + 63) / 64, 64>>>(out, offsets, rows); }
} // namespace row_offsets

namespace count_on_the_device {
__global__ void visit(int *queue, const int *length) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < *length) queue[i] = 0;
}
void run(int *queue, int *length, int most) { visit<<<(most + 63) / 64, 64>>>(queue, length); }
} // namespace count_on_the_device

namespace count_in_constant_memory {
__constant__ int particles;
__global__ void rest(float *speed) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < particles) speed[i] = 0;
}
void run(float *speed, int n) {
  cudaMemcpyToSymbol(particles, &n, sizeof n);
  rest<<<(n + 63) / 64, 64>>>(speed);
}
} // namespace count_in_constant_memory

namespace view_with_its_size {
template <class T> struct Span {
  T *data;
  int size;
  __device__ T &operator[](int i) const { return data[i]; }
};
__global__ void zero(Span<float> v) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  // WARN: threads beyond the 1000 items write to 'v'
  v[i] = 0;
}
void run(Span<float> v) { zero<<<(v.size + 63) / 64, 64>>>(v); }
} // namespace view_with_its_size

namespace members_of_a_solver {
__global__ void decay(double *u, int cells) {
  int c = blockIdx.x * blockDim.x + threadIdx.x;
  // WARN: threads beyond the 1000 items read 'u'
  // FIXED: if (c >= cells) return;
  u[c] *= 0.5;
}
class Solver {
  double *u_;
  int cells_;
  int blocks() const { return (cells_ + 191) / 192; }

public:
  void step() { decay<<<blocks(), 192>>>(u_, cells_); }
};
} // namespace members_of_a_solver

namespace guard_in_a_lambda {
template <class F> __global__ void everyThread(F f) { f(blockIdx.x * blockDim.x + threadIdx.x); }
void run(float *v, int n) {
  everyThread<<<(n + 255) / 256, 256>>>([=] __device__(int i) {
    if (i < n) v[i] = 0;
  });
}
} // namespace guard_in_a_lambda

namespace do_while {
__global__ void zero(float *v, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  do {
    // WARN: threads beyond the 1000 items write to 'v'
    // FIXED: if (i >= n) return;
    v[i] = 0;
    i += gridDim.x * blockDim.x;
  } while (i < n);
}
void run(float *v, int n) { zero<<<(n + 255) / 256, 256>>>(v, n); }
} // namespace do_while

namespace range_with_begin {
__global__ void zero(float *v, int begin, int end) {
  int i = begin + blockIdx.x * blockDim.x + threadIdx.x;
  if (i < end) v[i] = 0;
}
void run(float *v, int begin, int end) { zero<<<(end - begin + 255) / 256, 256>>>(v, begin, end); }
} // namespace range_with_begin
