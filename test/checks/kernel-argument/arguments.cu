// RUN: %check_cuda %s %t --option=CudaArch=sm_61,sm_80

#include <new>

namespace owner_by_value {
struct Buffer {
  float *data;
  ~Buffer() { cudaFree(data); }
};
__global__ void clear(Buffer b) { b.data[threadIdx.x] = 0; }
void run(Buffer &buffer) {
  // WARN: 'buffer' is copied
  clear<<<1, 32>>>(buffer);
}
} // namespace owner_by_value

namespace owner_frees_in_a_helper_if_not_null {
template <class T> class Array {
  void release() {
    if (data) cudaFree(data);
    data = nullptr;
  }

public:
  T *data = nullptr;
  ~Array() { release(); }
};
__global__ void clear(Array<int> a) { a.data[threadIdx.x] = 0; }
void run(Array<int> &array) {
  // WARN: 'array' is copied
  clear<<<1, 32>>>(array);
}
} // namespace owner_frees_in_a_helper_if_not_null

namespace owner_as_a_member {
struct Buffer {
  float *data;
  ~Buffer() { cudaFreeAsync(data, 0); }
};
struct Particles {
  Buffer x, y;
};
__global__ void clear(Particles p) { p.x.data[threadIdx.x] = 0; }
void run(Particles &all) {
  // WARN: 'all' is copied
  clear<<<1, 32>>>(all);
}
} // namespace owner_as_a_member

namespace copies_do_not_own {
struct Buffer {
  float *data;
  bool owns = true;
  Buffer(const Buffer &other) : data(other.data), owns(false) {}
  ~Buffer() {
    if (owns) cudaFree(data);
  }
};
__global__ void clear(Buffer b) { b.data[threadIdx.x] = 0; }
void run(Buffer &buffer) { clear<<<1, 32>>>(buffer); }
} // namespace copies_do_not_own

namespace sliced_to_a_view {
struct View {
  float *data;
};
struct Buffer : View {
  ~Buffer() { cudaFree(data); }
};
__global__ void clear(View v) { v.data[threadIdx.x] = 0; }
void run(Buffer &buffer) { clear<<<1, 32>>>(buffer); }
} // namespace sliced_to_a_view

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

namespace restricted {
__global__ void shift(float *__restrict__ out, const float *__restrict__ in) {
  out[threadIdx.x] = in[threadIdx.x + 1];
}
__global__ void dot(float *out, const float *__restrict__ a, const float *__restrict__ b) {
  out[threadIdx.x] = a[threadIdx.x] * b[threadIdx.x];
}
} // namespace restricted

namespace in_place {
void run(float *v) {
  // WARN: both 'out' and 'in'
  restricted::shift<<<1, 32>>>(v, v);
}
} // namespace in_place

namespace overlapping_ranges {
void run(float *v) {
  // WARN: both 'out' and 'in'
  restricted::shift<<<1, 32>>>(v + 8, v);
}
} // namespace overlapping_ranges

namespace aliased_by_a_caller {
void shift(float *out, const float *in) {
  // WARN: both 'out' and 'in'
  restricted::shift<<<1, 32>>>(out, in);
}
void run(float *v) { shift(v, v); }
} // namespace aliased_by_a_caller

namespace disjoint_halves {
void run(float *v) { restricted::shift<<<1, 32>>>(v + 64, v); }
} // namespace disjoint_halves

namespace both_only_read {
void run(float *out, float *v) { restricted::dot<<<1, 32>>>(out, v, v); }
} // namespace both_only_read

namespace swapped_each_step {
void run(float *a, float *b) {
  for (int step = 0; step < 100; ++step) {
    restricted::shift<<<1, 32>>>(b, a);
    float *old = a;
    a = b;
    b = old;
  }
}
} // namespace swapped_each_step

namespace swap_without_a_temporary {
void run(float *a, float *b) {
  for (int step = 0; step < 4; ++step) {
    // WARN: both 'out' and 'in'
    restricted::shift<<<1, 32>>>(b, a);
    a = b;
    b = a;
  }
}
} // namespace swap_without_a_temporary

namespace parameter_size {
template <int N> struct Table {
  float values[N];
};
template <int N> __global__ void look(Table<N> table) {}
void run() {
  look<<<1, 1>>>(Table<1024>());
  // WARN: 4100 bytes, over the limit of 4096 on sm_61
  look<<<1, 1>>>(Table<1025>());
}
} // namespace parameter_size
