// The compiler drops what it cannot compile, which here is a guard and a check.
// RUN: for side in host device; do \
// RUN:   not %tidy -checks='-*,cuda-launch-*' %s -- %cuda_flags --cuda-$side-only \
// RUN:     | FileCheck %s --implicit-check-not='[cuda-launch-' || exit; \
// RUN: done

__global__ void zero(float *v, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: use of undeclared identifier 'count'
  if (i >= count) return;
  v[i] = 0;
}

void run(float *v, int n) {
  zero<<<(n + 63) / 64, 64>>>(v, n);
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: use of undeclared identifier 'VERIFY'
  VERIFY(cudaGetLastError());
}

void brokenLaunches(Missing shape, float *v) {
  zero<<<shape.grid, shape.block>>>(v, 1);
  zero<<<1>>>(v, 1);
  zero<<<1, 1>>>();
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: error:
  absent<<<1, 1>>>(v);
}
