// A short loop is unrolled, and any other is run once for any iteration.
// RUN: %check_traces

__global__ void see(long value) {}
void bump(int *counter) { ++*counter; }

void unrollsAShortLoop() {
  for (int i = 0; i < 2; ++i) see<<<1, 1>>>(i);
}
// CHECK:      unrollsAShortLoop {
// CHECK-NEXT:   see<<<1, 1>>>(0)
// CHECK-NEXT:   see<<<1, 1>>>(1)
// CHECK-NEXT: }

void unrollsDoubling() {
  int size = 1;
  while (size < 1000) size *= 2;
  see<<<1, 1>>>(size);
}
// CHECK:      unrollsDoubling {
// CHECK-NEXT:   see<<<1, 1>>>(1024)
// CHECK-NEXT: }

void summarisesALongLoop() {
  for (long i = 0; i < 300; i += 3) see<<<1, 1>>>(i);
}
// CHECK:      summarisesALongLoop {
// CHECK-NEXT:   see<<<1, 1>>>(iteration * 3) if iteration * 3 < 300
// CHECK-NEXT: }

void forgetsOnlyWhatTheLoopChanges() {
  int changed = 1, kept = 2;
  for (int i = 0; i < 100; ++i) bump(&changed);
  see<<<1, 1>>>(changed);
  see<<<1, 1>>>(kept);
}
// CHECK:      forgetsOnlyWhatTheLoopChanges {
// CHECK-NEXT:   see<<<1, 1>>>(?)
// CHECK-NEXT:   see<<<1, 1>>>(2)
// CHECK-NEXT: }

void honoursBreakAndContinue() {
  int sum = 0;
  for (int i = 1; i < 6; ++i) {
    if (i == 2) continue;
    if (i == 4) break;
    sum += i;
  }
  see<<<1, 1>>>(sum);
}
// CHECK:      honoursBreakAndContinue {
// CHECK-NEXT:   see<<<1, 1>>>(4)
// CHECK-NEXT: }
