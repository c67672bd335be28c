// Memory that looks like the host's alone, and is not.
// RUN: %check_cuda %s %t --tag=unasked
//
// A file that asks whether the device reaches pageable memory may rely on that anywhere.
// RUN: %check_cuda %s %t -- -DASKS

#include <cuda.h>
#include <cstdlib>
#include <vector>

__global__ void touch(int *p) { *p = 1; }

namespace plain {
void run() {
  std::vector<int> v(4);
  // WARN(unasked): host
  touch<<<1, 1>>>(v.data());
}
} // namespace plain

namespace registered_through_the_driver {
void run() {
  int *p = static_cast<int *>(malloc(4096));
  cuMemHostRegister(p, 4096, 0);
  touch<<<1, 1>>>(p);
}
} // namespace registered_through_the_driver

namespace own_allocator {
template <class T> struct Pinned {
  using value_type = T;
  T *allocate(size_t n) {
    T *p;
    cudaMallocHost(&p, n * sizeof(T));
    return p;
  }
  void deallocate(T *p, size_t) { cudaFreeHost(p); }
};
void run() {
  std::vector<int, Pinned<int>> v(4);
  touch<<<1, 1>>>(v.data());
}
} // namespace own_allocator

#ifdef ASKS
namespace asks_the_device_first {
void run() {
  int reaches = 0, local;
  cudaDeviceGetAttribute(&reaches, cudaDevAttrPageableMemoryAccess, 0);
  if (reaches)
    touch<<<1, 1>>>(&local);
}
} // namespace asks_the_device_first
#endif
