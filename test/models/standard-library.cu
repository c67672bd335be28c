// The C and C++ libraries.
// RUN: %check_traces

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <limits>

__global__ void see(long value) {}
__global__ void point(const void *memory) {}

void takesExtremes(int n) { see<<<1, 1>>>(std::min(n, 1024)); }
// CHECK:      takesExtremes {
// CHECK-NEXT:   see<<<1, 1>>>(min(n, 1024))
// CHECK-NEXT: }

void tellsAMethodFromAFunction() { see<<<1, 1>>>(std::numeric_limits<short>::max()); }
// CHECK:      tellsAMethodFromAFunction {
// CHECK-NEXT:   see<<<1, 1>>>(32767)
// CHECK-NEXT: }

void rounds() { see<<<ceil(1000 / 256.0), floor(1000 / 256.0)>>>(lround(1000 / 256.0)); }
// CHECK:      rounds {
// CHECK-NEXT:   see<<<4, 3>>>(4)
// CHECK-NEXT: }

void foldsPowersAndLogarithms() { see<<<pow(2, 5), log2(64)>>>(__builtin_clz(256)); }
// CHECK:      foldsPowersAndLogarithms {
// CHECK-NEXT:   see<<<32, 6>>>(23)
// CHECK-NEXT: }

void namesWhatIsRead(const char *text) {
  int parsed = atoi(text), scanned;
  scanf("%d", &scanned);
  see<<<1, 1>>>(parsed * scanned);
}
// CHECK:      namesWhatIsRead {
// CHECK-NEXT:   see<<<1, 1>>>(parsed * scanned)
// CHECK-NEXT: }

void allocates() { point<<<1, 1>>>(calloc(3, 8)); }
// CHECK:      allocates {
// CHECK-NEXT:   point<<<1, 1>>>(heap[24])
// CHECK-NEXT: }

void clearsAndSwaps() {
  int a = 1, b = 2;
  memset(&a, 0, sizeof a);
  std::swap(a, b);
  see<<<1, a>>>(b);
}
// CHECK:      clearsAndSwaps {
// CHECK-NEXT:   see<<<1, 2>>>(0)
// CHECK-NEXT: }

namespace own {
int min(int, int) { return 77; }
} // namespace own
void leavesTheProjectsFunctionsAlone() { see<<<1, 1>>>(own::min(1, 2)); }
// CHECK:      leavesTheProjectsFunctionsAlone {
// CHECK-NEXT:   see<<<1, 1>>>(77)
// CHECK-NEXT: }
