// Static objects are built before main or on first use, and destroyed at exit.
// RUN: %check_traces

#include <cstdlib>

__global__ void see(long value) {}
__global__ void point(const void *memory) {}

static int threads;
struct Pool {
  int *sizes = new int[1];
  Pool(int size) { threads = sizes[0] = size; }
  ~Pool() { see<<<2, 1>>>(sizes[0]); }
};
// CHECK:      ~Pool {
// CHECK-NEXT:   see<<<2, 1>>>(sizes[0]) if input
// CHECK-NEXT: }
static Pool pool(64);

static int uses;
static int firstUse(int now) {
  static int first = (++uses, now);
  return uses;
}

static void goodbye() { see<<<3, 1>>>(threads); }
// CHECK:      goodbye {
// CHECK-NEXT:   see<<<3, 1>>>(threads)
// CHECK-NEXT: }

int main() {
  see<<<1, 1>>>(threads);
  see<<<1, 1>>>(pool.sizes[0]);
  firstUse(1);
  see<<<1, 1>>>(firstUse(2));
  std::atexit(goodbye);
  threads = pool.sizes[0] = 128;
}
// CHECK:      main {
// CHECK-NEXT:   see<<<1, 1>>>(64)
// CHECK-NEXT:   see<<<1, 1>>>(64)
// CHECK-NEXT:   see<<<1, 1>>>(1)
// CHECK-NEXT:   see<<<3, 1>>>(128)
// CHECK-NEXT:   see<<<2, 1>>>(128)
// CHECK-NEXT: }
