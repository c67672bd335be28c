// RUN: %check_cuda %s %t --tag=discrete
// RUN: %check_cuda %s %t --option=cuda-launch-host-pointer.PageableMemoryAccess=true

#include <array>
#include <cstdlib>
#include <memory>
#include <string>
#include <vector>

__global__ void zero(float *v) { v[threadIdx.x] = 0; }

namespace from_malloc {
void run() {
  float *v = (float *)malloc(128);
  // WARN(discrete): writes 'v', which is on the host's heap
  zero<<<1, 32>>>(v);
}
} // namespace from_malloc

namespace from_new_with_an_offset {
void run() {
  float *v = new float[64];
  // WARN(discrete): heap
  zero<<<1, 32>>>(v + 32);
}
} // namespace from_new_with_an_offset

namespace from_posix_memalign {
void run() {
  void *v;
  posix_memalign(&v, 64, 128);
  // WARN(discrete): heap
  zero<<<1, 32>>>((float *)v);
}
} // namespace from_posix_memalign

namespace on_the_stack {
void run() {
  std::array<float, 32> v;
  // WARN(discrete): stack
  zero<<<1, 32>>>(v.data());
}
} // namespace on_the_stack

namespace result_in_a_local {
__global__ void count(int *total) { atomicAdd(total, 1); }
int run() {
  int total = 0;
  // WARN(discrete): stack
  count<<<1, 32>>>(&total);
  return total;
}
} // namespace result_in_a_local

namespace device_variable_by_its_address {
__device__ float table[32];
void run() {
  float *v;
  cudaGetSymbolAddress((void **)&v, table);
  zero<<<1, 32>>>(v);
}
} // namespace device_variable_by_its_address

namespace vector_with_a_managed_allocator {
template <class T> struct Managed {
  using value_type = T;
  T *allocate(size_t n) {
    T *p;
    cudaMallocManaged(&p, n * sizeof(T));
    return p;
  }
  void deallocate(T *p, size_t) { cudaFree(p); }
};
void run() {
  std::vector<float, Managed<float>> v(32);
  zero<<<1, 32>>>(v.data());
}
} // namespace vector_with_a_managed_allocator

namespace by_reference {
__global__ void scale(float *v, const float &factor) { v[threadIdx.x] *= factor; }
void run(float *v) {
  float factor = 2;
  // WARN(discrete): reads 'factor'
  scale<<<1, 32>>>(v, factor);
}
} // namespace by_reference

namespace inside_a_struct {
struct Graph {
  int *offsets, *edges;
};
__global__ void degree(Graph g) { g.offsets[threadIdx.x] = g.edges[threadIdx.x]; }
void run() {
  Graph g;
  cudaMalloc(&g.offsets, 32 * sizeof(*g.offsets));
  g.edges = new int[32];
  // WARN(discrete): heap
  degree<<<1, 32>>>(g);
}
} // namespace inside_a_struct

namespace host_array_of_device_pointers {
__global__ void clear(float **rows) { rows[blockIdx.x][threadIdx.x] = 0; }
void run() {
  float *rows[4];
  for (float *&row : rows) cudaMalloc(&row, 128);
  // WARN(discrete): stack
  clear<<<4, 32>>>(rows);
}
} // namespace host_array_of_device_pointers

namespace captured_by_a_lambda {
template <class F> __global__ void each(F f) { f(threadIdx.x); }
void run() {
  std::vector<float> host(32);
  float *v = host.data();
  // WARN(discrete): host container
  each<<<1, 32>>>([=] __device__(int i) { v[i] = 0; });
}
} // namespace captured_by_a_lambda

namespace captured_this {
template <class F> __global__ void each(F f) { f(threadIdx.x); }
struct Field {
  float *cells;
  void clear() {
    // WARN(discrete): stack
    each<<<1, 32>>>([this] __device__(int i) { cells[i] = 0; });
  }
};
void run(float *cells) {
  Field field{cells};
  field.clear();
}
} // namespace captured_this

namespace in_an_argument_array {
void run() {
  float *v = new float[32];
  void *arguments[] = {&v};
  // WARN(discrete): heap
  cudaLaunchKernel((void *)zero, 1, 32, arguments, 0, 0);
}
} // namespace in_an_argument_array

namespace reachable_memory {
void run() {
  float *managed, *pinned, *mapped;
  cudaMallocManaged(&managed, 128);
  cudaMallocHost(&pinned, 128);
  cudaHostAlloc(&mapped, 128, cudaHostAllocMapped);
  std::vector<float> registered(32);
  cudaHostRegister(registered.data(), 128, cudaHostRegisterDefault);
  zero<<<1, 32>>>(managed);
  zero<<<1, 32>>>(pinned);
  zero<<<1, 32>>>(mapped);
  zero<<<1, 32>>>(registered.data());
}
} // namespace reachable_memory

namespace managed_operator_new {
struct Cell {
  float value;
  void *operator new(size_t bytes) {
    void *p;
    cudaMallocManaged(&p, bytes);
    return p;
  }
};
__global__ void clear(Cell *c) { c->value = 0; }
void run() { clear<<<1, 1>>>(new Cell); }
} // namespace managed_operator_new

namespace array_inside_a_value {
struct Weights {
  float w[4];
};
__global__ void weigh(float *v, Weights weights) { v[threadIdx.x] *= weights.w[threadIdx.x % 4]; }
void run(float *v) { weigh<<<1, 32>>>(v, Weights{{1, 2, 3, 4}}); }
} // namespace array_inside_a_value

namespace memory_follows_the_backend {
void run(bool onDevice) {
  float *v;
  if (onDevice)
    cudaMalloc(&v, 128);
  else
    v = new float[32];
  if (onDevice) zero<<<1, 32>>>(v);
}
} // namespace memory_follows_the_backend

namespace only_one_half_is_used {
struct Mirror {
  float *host, *device;
};
__global__ void clear(Mirror m) { m.device[threadIdx.x] = 0; }
void run() {
  Mirror m{new float[32], nullptr};
  cudaMalloc(&m.device, 128);
  clear<<<1, 32>>>(m);
}
} // namespace only_one_half_is_used

namespace handed_to_unseen_code {
void pin(void *, size_t);
void run() {
  float *v = new float[32];
  pin(v, 128);
  zero<<<1, 32>>>(v);
}
} // namespace handed_to_unseen_code

namespace filled_and_copied_first {
void run() {
  float *host = (float *)malloc(128), *device;
  memset(host, 0, 128);
  cudaMalloc(&device, 128);
  cudaMemcpy(device, host, 128, cudaMemcpyHostToDevice);
  // WARN(discrete): heap
  zero<<<1, 32>>>(host);
}
} // namespace filled_and_copied_first

namespace size_out_of_sight {
int countItems();
__global__ void clear(float *v, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) v[i] = 0;
}
__global__ void clearIfMany(float *v, int n) {
  if (n > 1000) v[threadIdx.x] = 0;
}
void run() {
  int n = countItems();
  float *host = new float[n];
  // WARN(discrete): heap
  clear<<<(n + 255) / 256, 256>>>(host, n);
  clearIfMany<<<(n + 255) / 256, 256>>>(host, n);
}
} // namespace size_out_of_sight
