// Each lambda that goes through one parallel-for has a finding of its own.
// RUN: %check_cuda %s %t

template <class Body> __global__ void forEach(int n, Body body) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n)
    body(i);
}
template <class Body> void parallelFor(int n, Body body) { forEach<<<(n + 127) / 128, 128>>>(n, body); }

struct Ahead {
  float *v;
  // WARN: past the end of
  __device__ void operator()(int i) const { v[i + 2] = 0; }
};

void run(int n) {
  float *v;
  cudaMalloc(&v, n * sizeof(float));
  parallelFor(n, [=] __device__(int i) { v[i] = 0; });
  // WARN: past the end of
  parallelFor(n, [=] __device__(int i) { v[i + 1] = 0; });
  // WARN: past the end of
  parallelFor(n + 1, [=] __device__(int i) { v[i] = 1; });
  parallelFor(n, Ahead{v});
}
