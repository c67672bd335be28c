// Accesses to the neighbours of a thread's element.
// RUN: %check_cuda %s %t

namespace left_neighbour {
__global__ void delta(float *out, const float *in, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  // WARN: before the start of 'in'
  if (i < n) out[i] = in[i] - in[i - 1];
}
void run(float *out, int n) {
  float *in;
  cudaMalloc(&in, n * sizeof(*in));
  delta<<<(n + 63) / 64, 64>>>(out, in, n);
}
} // namespace left_neighbour

namespace left_neighbour_in_a_halo {
__global__ void delta(float *out, const float *in, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) out[i] = in[i + 1] - in[i - 1];
}
void run(float *out, int n) {
  float *in;
  cudaMalloc(&in, (n + 2) * sizeof(*in));
  delta<<<(n + 63) / 64, 64>>>(out, in + 1, n);
}
} // namespace left_neighbour_in_a_halo

namespace row_below {
__global__ void laplace(float *out, const float *in, int w, int h) {
  int x = blockIdx.x * blockDim.x + threadIdx.x;
  int y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x < 1 || y < 1 || x >= w - 1 || y >= h) return;
  int at = y * w + x;
  // WARN: past the end of 'in'
  out[at] = in[at - 1] + in[at + 1] + in[at - w] + in[at + w];
}
void run(float *out, int w, int h) {
  float *in;
  cudaMalloc(&in, w * h * sizeof(*in));
  laplace<<<dim3((w + 15) / 16, (h + 15) / 16), dim3(16, 16)>>>(out, in, w, h);
}
} // namespace row_below

namespace clamped_window {
__global__ void blur(float *out, const float *in, int w, int h) {
  int x = blockIdx.x * blockDim.x + threadIdx.x;
  int y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x >= w || y >= h) return;
  float sum = 0;
  for (int dy = -2; dy <= 2; ++dy)
    for (int dx = -2; dx <= 2; ++dx)
      sum += in[min(max(y + dy, 0), h - 1) * w + min(max(x + dx, 0), w - 1)];
  out[y * w + x] = sum;
}
void run(float *out, int w, int h) {
  float *in;
  cudaMalloc(&in, w * h * sizeof(*in));
  blur<<<dim3((w + 15) / 16, (h + 15) / 16), dim3(16, 16)>>>(out, in, w, h);
}
} // namespace clamped_window

namespace clamped_to_the_size {
__global__ void shift(float *out, const float *in, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  // WARN: past the end of 'in'
  if (i < n) out[i] = in[min(i + 1, n)];
}
void run(float *out, int n) {
  float *in;
  cudaMalloc(&in, n * sizeof(*in));
  shift<<<(n + 63) / 64, 64>>>(out, in, n);
}
} // namespace clamped_to_the_size
