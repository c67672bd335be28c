// Without --fix-notes, a fix must be right for every launch of the kernel.
// RUN: %check_cuda %s %t

template <class T> T *allocate(size_t n) {
  T *p;
  cudaMalloc(&p, n * sizeof(T));
  return p;
}

namespace every_launch_agrees {
__global__ void fill(float *v, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  // WARN: threads beyond the data
  // FIXED: if (i >= n) return;
  v[i] = 1;
}
void run(int n) {
  fill<<<(n + 63) / 64, 64>>>(allocate<float>(n), n);
  fill<<<2, 64>>>(allocate<float>(128), 128);
}
} // namespace every_launch_agrees

namespace another_launch_passes_no_count {
static __global__ void fill(float *v, int n, int = 0) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  // WARN: threads beyond the data
  v[i] = n;
}
void run(int n) {
  fill<<<(n + 63) / 64, 64>>>(allocate<float>(n), n);
  fill<<<2, 64>>>(allocate<float>(128), 7);
}
} // namespace another_launch_passes_no_count

namespace another_launch_wants_the_last_index {
__global__ void mark(int *v, int last) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  // WARN: off by one
  if (i <= last)
    v[i] = i;
}
void run(int n) {
  mark<<<(n + 63) / 64, 64>>>(allocate<int>(n), n);
  mark<<<1, 64>>>(allocate<int>(11), 10);
}
} // namespace another_launch_wants_the_last_index

namespace surplus_threads_pad_another_buffer {
__global__ void copy(float *padded, const float *in, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  // WARN: past the end of 'in'
  float value = in[i];
  padded[i] = i < n ? value : 0;
}
void run() { copy<<<2, 64>>>(allocate<float>(128), allocate<float>(100), 100); }
} // namespace surplus_threads_pad_another_buffer

namespace barrier_in_a_callee {
__device__ void meet(bool wanted) {
  if (wanted)
    __syncthreads();
}
__global__ void fill(float *v, int n, bool wanted) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  // WARN: threads beyond the data
  // FIXED: if (i < n) v[i] = 1;
  v[i] = 1;
  meet(wanted);
}
void run(int n) { fill<<<(n + 63) / 64, 64>>>(allocate<float>(n), n, false); }
void together(float *v, int n) { fill<<<(n + 63) / 64, 64>>>(v, n, true); }
} // namespace barrier_in_a_callee

namespace new_parameter {
static __global__ void fill(float *v) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  // WARN: threads beyond the data
  // FIXED: if (i >= count) return;
  v[i] = 1;
}
void run(int n) { fill<<<(n + 63) / 64, 64>>>(allocate<float>(n)); }
} // namespace new_parameter

namespace signature_with_external_linkage {
__global__ void fill(float *v) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  // WARN: threads beyond the data
  v[i] = 1;
}
void run(int n) { fill<<<(n + 63) / 64, 64>>>(allocate<float>(n)); }
} // namespace signature_with_external_linkage

namespace launch_in_another_build {
static __global__ void zero(float *v) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  // WARN: threads beyond the data
  v[i] = 0;
}
void run(int n) {
  zero<<<(n + 63) / 64, 64>>>(allocate<float>(n));
#ifdef SELF_TEST
  zero<<<1, 1>>>(allocate<float>(1));
#endif
}
} // namespace launch_in_another_build

namespace launch_in_an_unused_template {
template <class T> static __global__ void one(T *v) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  // WARN: threads beyond the data
  v[i] = 1;
}
template <class T> void single(T *v) { one<<<1, 1>>>(v); }
void run(int n) { one<<<(n + 63) / 64, 64>>>(allocate<float>(n)); }
} // namespace launch_in_an_unused_template

namespace count_is_named_otherwise_in_another_build {
#ifdef LARGE
constexpr int Large = 100000;
#define ITEMS Large
#else
constexpr int Small = 100;
#define ITEMS Small
#endif
static __global__ void two(float *v) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  // WARN: threads beyond the data
  v[i] = 2;
}
void run() { two<<<(ITEMS + 63) / 64, 64>>>(allocate<float>(ITEMS)); }
} // namespace count_is_named_otherwise_in_another_build
