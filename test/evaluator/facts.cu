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

void aReturnTakesItsFactsAlong(bool done, float *old) {
  if (done) {
    cudaFree(old);
    return;
  }
  see<<<1, 1>>>(1);
}
// CHECK:      aReturnTakesItsFactsAlong {
// CHECK-NEXT:   see<<<1, 1>>>(1) if !(done)
// CHECK-NEXT: }

void aHandlerGoesOnFromAThrow(bool fails, float *old) {
  try {
    if (fails) {
      cudaFree(old);
      throw 1;
    }
  } catch (int) {
  }
  see<<<1, 1>>>(1);
}
// CHECK:      aHandlerGoesOnFromAThrow {
// CHECK-NEXT:   see<<<1, 1>>>(1) if !(fails) [may follow a free]
// CHECK-NEXT: }

void aLoopsTestRunsWithoutItsBody() {
  int n;
  while (keep(&n)) return;
  n = 1;
  anything();
  see<<<1, 1>>>(n);
}
// CHECK:      aLoopsTestRunsWithoutItsBody {
// CHECK-NEXT:   see<<<1, 1>>>(?) if {{.*}} [may follow a free]
// CHECK-NEXT: }

static int *share(int *value) { return keep(value), value; }
static int *counter = share(new int);
void anInitialiserCountsOnEachPath(bool early) {
  if (early) {
    *counter = 0;
    return;
  }
  *counter = 1;
  anything();
  see<<<1, 1>>>(*counter);
}
// CHECK:      anInitialiserCountsOnEachPath {
// CHECK-NEXT:   see<<<1, 1>>>(?) if !(early) [may follow a free]
// CHECK-NEXT: }

void aHostBuiltObjectKeepsItsCondition(bool uploads) {
  Shape shape;
  void *copy;
  cudaMalloc(&copy, 8);
  if (uploads) cudaMemcpy(copy, &shape, 8, cudaMemcpyHostToDevice);
  point<<<1, 1>>>(copy);
}
// CHECK:      aHostBuiltObjectKeepsItsCondition {
// CHECK-NEXT:   point<<<1, 1>>>(device[8]) [built on the host if uploads]
// CHECK-NEXT: }

#define TEN_TIMES(code) code code code code code code code code code code
static int &setting() {
  static int value;
  return value;
}
static void shareAtLength(int sum) {
  keep(&setting());
  TEN_TIMES(TEN_TIMES(TEN_TIMES(sum += 1;)))
}
void aCallThatIsGivenUpLeavesItsDoubts() {
  shareAtLength(0);
  setting() = 1;
  anything();
  see<<<1, 1>>>(setting());
}
// CHECK:      aCallThatIsGivenUpLeavesItsDoubts {
// CHECK-NEXT:   see<<<1, 1>>>(?) [may follow a free]
// CHECK-NEXT: }
