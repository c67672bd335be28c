// Intrinsics that use memory, and what they need of a target.
// RUN: %check_traces

#include <cuda/atomic>

__device__ int counts[8];
__device__ double total;

__global__ void count() { atomicAdd(&counts[1], 1); }
void updates() { count<<<1, 1>>>(); }
// CHECK:      updates {
// CHECK-NEXT:   count<<<1, 1>>>()
// CHECK-NEXT:     need an atomic operation
// CHECK-NEXT:     update device[32] at 4
// CHECK-NEXT: }

__global__ void ticket() { int mine = atomicAdd(counts, 1); }
void notesAResultThatIsUsed() { ticket<<<1, 1>>>(); }
// CHECK:      notesAResultThatIsUsed {
// CHECK-NEXT:   ticket<<<1, 1>>>()
// CHECK-NEXT:     need an atomic operation
// CHECK-NEXT:     update device[32]
// CHECK-NEXT:     uses an atomic's result
// CHECK-NEXT: }

__global__ void sum() { atomicAdd(&total, 1); }
void needsByType() { sum<<<1, 1>>>(); }
// CHECK:      needsByType {
// CHECK-NEXT:   sum<<<1, 1>>>()
// CHECK-NEXT:     need 'atomicAdd' on 'double'
// CHECK-NEXT:     update device[8]
// CHECK-NEXT: }

__global__ void cached() { __ldg(&counts[__mul24(2, 3)]); }
void loads() { cached<<<1, 1>>>(); }
// CHECK:      loads {
// CHECK-NEXT:   cached<<<1, 1>>>()
// CHECK-NEXT:     need '__ldg'
// CHECK-NEXT:     read device[32] at 24
// CHECK-NEXT: }

__global__ void reference() { cuda::atomic_ref<int>(counts[2]).fetch_add(1); }
void followsAnAtomicRef() { reference<<<1, 1>>>(); }
// CHECK:      followsAnAtomicRef {
// CHECK-NEXT:   reference<<<1, 1>>>()
// CHECK-NEXT:     update device[32] at 8
// CHECK-NEXT: }

template <int Bits> struct Counter : cuda::atomic<int, cuda::thread_scope_device> {};
__global__ void derived() { ((Counter<4> *)counts)[1].fetch_max(1); }
void doesNotTakeADerivedClassForAnAtomic() { derived<<<1, 1>>>(); }
// CHECK:      doesNotTakeADerivedClassForAnAtomic {
// CHECK-NEXT:   derived<<<1, 1>>>()
// CHECK-NEXT:     read device[32] at 4
// CHECK-NEXT: }
