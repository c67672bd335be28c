// Virtual calls on objects that were built on the host.
// RUN: %check_cuda %s %t --option=CudaArch=sm_61,sm_80

#include <new>

namespace virtual_calls {
struct Shape {
  __host__ __device__ virtual float area() const { return 0; }
  __host__ __device__ float id() const { return 1; }
};
struct Square : Shape {
  __host__ __device__ float area() const override { return 4; }
};
__global__ void measure(float *out, const Shape *shape) { *out = shape->area(); }
__global__ void identify(float *out, const Shape *shape) { *out = shape->id(); }
__global__ void build(Shape *where) { new (where) Square; }
} // namespace virtual_calls

namespace copied_to_the_device {
using namespace virtual_calls;
void run(float *out) {
  Square host, *device;
  cudaMalloc(&device, sizeof host);
  cudaMemcpy(device, &host, sizeof host, cudaMemcpyHostToDevice);
  identify<<<1, 1>>>(out, device);
  // WARN: virtual call
  measure<<<1, 1>>>(out, device);
}
} // namespace copied_to_the_device

namespace built_in_managed_memory {
using namespace virtual_calls;
void run(float *out) {
  void *memory;
  cudaMallocManaged(&memory, sizeof(Square));
  // WARN: virtual call
  measure<<<1, 1>>>(out, new (memory) Square);
}
} // namespace built_in_managed_memory

namespace built_by_a_managed_operator_new {
using namespace virtual_calls;
struct ManagedSquare : Square {
  void *operator new(size_t bytes) {
    void *p;
    cudaMallocManaged(&p, bytes);
    return p;
  }
};
void run(float *out) {
  Shape *shape = new ManagedSquare;
  // WARN: virtual call
  measure<<<1, 1>>>(out, shape);
}
} // namespace built_by_a_managed_operator_new

namespace built_on_the_device {
using namespace virtual_calls;
void run(float *out) {
  Square *device;
  cudaMalloc(&device, sizeof(Square));
  build<<<1, 1>>>(device);
  measure<<<1, 1>>>(out, device);
}
} // namespace built_on_the_device
