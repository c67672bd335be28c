// Threads that each take a vector, or several items.
// RUN: %check_cuda %s %t

namespace pairs_past_an_odd_count {
__global__ void twice(double *v, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (2 * i < n)
    // WARN: a thread writes to 'v' beyond the 1001 items
    reinterpret_cast<double2 *>(v)[i] = make_double2(0, 0);
}
void run(double *v) {
  int n = 1001;
  twice<<<(n + 511) / 512, 256>>>(v, n);
}
// A caller may be bound to pass whole vectors.
void runAny(double *v, int n) { twice<<<(n + 511) / 512, 256>>>(v, n); }
} // namespace pairs_past_an_odd_count

namespace vectors_then_tail {
__global__ void copy(int *to, const int *from, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (4 * i + 3 < n)
    ((int4 *)to)[i] = ((const int4 *)from)[i];
  else
    for (int j = 4 * i; j < n; ++j) to[j] = from[j];
}
void run(int *to, int *from, int n) { copy<<<(n + 1023) / 1024, 256>>>(to, from, n); }
} // namespace vectors_then_tail

namespace unrolled_items_with_break {
__global__ void zero(float *v, int n) {
  int i = blockIdx.x * blockDim.x * 4 + threadIdx.x;
  for (int k = 0; k < 4; ++k, i += blockDim.x) {
    if (i >= n) break;
    v[i] = 0;
  }
}
void run(float *v, int n) { zero<<<(n + 511) / 512, 128>>>(v, n); }
} // namespace unrolled_items_with_break

namespace interleaved_channels {
__global__ void grey(unsigned char *out, const unsigned char *rgb, int pixels) {
  int p = blockIdx.x * blockDim.x + threadIdx.x;
  if (p < pixels) out[p] = (rgb[3 * p] + rgb[3 * p + 1] + rgb[3 * p + 2]) / 3;
}
void run(unsigned char *out, unsigned char *rgb, int n) { grey<<<(n + 63) / 64, 64>>>(out, rgb, n); }
} // namespace interleaved_channels
