// What is known besides values belongs to a path: it is merged where paths meet,
// and carried round a loop.
// RUN: %check_traces

__global__ void see(long value) {}
__global__ void point(const void *memory) {}
int keep(int *value);
int anything();
struct Shape { virtual int area(); };

void aReleaseStaysOnItsPath(bool done, float *old) {
  if (done) cudaFree(old);
  else see<<<1, 1>>>(1);
  see<<<1, 1>>>(2);
}
// CHECK:      aReleaseStaysOnItsPath {
// CHECK-NEXT:   see<<<1, 1>>>(1) if !(done)
// CHECK-NEXT:   see<<<1, 1>>>(2) [may follow a free]
// CHECK-NEXT: }

void aReleaseReachesTheNextIteration(float *old) {
  for (int i = 0; i < 100; ++i) {
    see<<<1, 1>>>(1);
    cudaFree(old);
  }
}
// CHECK:      aReleaseReachesTheNextIteration {
// CHECK-NEXT:   see<<<1, 1>>>(1) if iteration < 100 [may follow a free]
// CHECK-NEXT: }

void anEscapeStaysOnItsPath(bool shares) {
  int n = 1;
  if (shares) {
    keep(&n);
  } else {
    anything();
    see<<<1, 1>>>(n);
  }
  n = 2;
  anything();
  see<<<1, 1>>>(n);
}
// CHECK:      anEscapeStaysOnItsPath {
// CHECK-NEXT:   see<<<1, 1>>>(1) if !(shares) [may follow a free]
// CHECK-NEXT:   see<<<1, 1>>>(?) [may follow a free]
// CHECK-NEXT: }

void anEscapeReachesTheNextIteration() {
  int n;
  anything();
  for (int i = 0; i < 100; ++i) {
    n = 1;
    anything();
    see<<<1, 1>>>(n);
    keep(&n);
  }
}
// CHECK:      anEscapeReachesTheNextIteration {
// CHECK-NEXT:   see<<<1, 1>>>(?) if iteration < 100 [may follow a free]
// CHECK-NEXT: }

void aLaunchSeesMemoryAsItThenIs() {
  Shape shape;
  char zeros[8] = {};
  void *copy;
  cudaMalloc(&copy, 8);
  point<<<1, 1>>>(copy);
  cudaMemcpy(copy, &shape, 8, cudaMemcpyHostToDevice);
  point<<<1, 1>>>(copy);
  cudaMemcpy(copy, zeros, 8, cudaMemcpyHostToDevice);
  point<<<1, 1>>>(copy);
}
// CHECK:      aLaunchSeesMemoryAsItThenIs {
// CHECK-NEXT:   point<<<1, 1>>>(device[8])
// CHECK-NEXT:   point<<<1, 1>>>(device[8]) [built on the host]
// CHECK-NEXT:   point<<<1, 1>>>(device[8])
// CHECK-NEXT: }
