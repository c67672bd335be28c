// Both sides of a branch are run, and their states merged.
// RUN: %check_traces

#include <cstdlib>

__global__ void see(long value) {}

void mergesValues(bool wide) {
  int threads = 128;
  if (wide) threads = 512;
  see<<<1, 1>>>(threads);
}
// CHECK:      mergesValues {
// CHECK-NEXT:   see<<<1, 1>>>((wide ? 512 : 128))
// CHECK-NEXT: }

void keepsTheWayToEachLaunch(int n) {
  if (n > 100) see<<<1, 1>>>(1);
  else see<<<1, 1>>>(2);
}
// CHECK:      keepsTheWayToEachLaunch {
// CHECK-NEXT:   see<<<1, 1>>>(1) if 100 < n
// CHECK-NEXT:   see<<<1, 1>>>(2) if !(100 < n)
// CHECK-NEXT: }

void remembersAnEarlyReturn(int n) {
  if (n < 8) return;
  see<<<1, 1>>>(n < 8 ? 1 : 2);
}
// CHECK:      remembersAnEarlyReturn {
// CHECK-NEXT:   see<<<1, 1>>>(2) if !(n < 8)
// CHECK-NEXT: }

void remembersAnAssertion(int n) {
  if (n > 1024) abort();
  see<<<1, 1>>>(n);
}
// CHECK:      remembersAnAssertion {
// CHECK-NEXT:   see<<<1, 1>>>(n) if !(1024 < n)
// CHECK-NEXT: }

void skipsDeadCode() {
  if (sizeof(int) == 3) see<<<1, 1>>>(1);
}
// CHECK:      skipsDeadCode {
// CHECK-NEXT: }

void fallsThroughCases() {
  int sum = 0;
  switch (2) {
  case 1: sum += 1;
  case 2: sum += 10;
  default: sum += 100; break;
  case 3: sum += 1000;
  }
  see<<<1, 1>>>(sum);
}
// CHECK:      fallsThroughCases {
// CHECK-NEXT:   see<<<1, 1>>>(110)
// CHECK-NEXT: }

void followsGotoForwards() {
  int threads = 1;
  goto launch;
  threads = 2;
launch:
  see<<<1, 1>>>(threads);
}
// CHECK:      followsGotoForwards {
// CHECK-NEXT:   see<<<1, 1>>>(1)
// CHECK-NEXT: }

void admitsGotoBackwards(int n) {
again:
  if (--n) goto again;
  see<<<1, 1>>>(0);
}
// CHECK:      admitsGotoBackwards {
// CHECK-NEXT:   see<<<1, 1>>>(0) if n - 1 == 0
// CHECK-NEXT:   incomplete: a goto is not followed
// CHECK-NEXT: }

void skipsWhatAnEarlierElseRuledOut(int n, int m) {
  if (n > 1 && m > 1) return;
  if (n > 1) see<<<1, 1>>>(n > 2 && m > 1 ? 1 : 2);
}
// CHECK:      skipsWhatAnEarlierElseRuledOut {
// CHECK-NEXT:   see<<<1, 1>>>(2) if {{.*}}
// CHECK-NEXT: }
