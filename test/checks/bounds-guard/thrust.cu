// Thrust is slow to parse, so all that needs it is here.
// RUN: %check_cuda %s %t

#include <thrust/device_vector.h>
#include <thrust/host_vector.h>

namespace thrust_vector {
__global__ void copy(int *to, const int *from, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  // WARN: past the end of 'to'
  if (i < n) to[i] = from[i];
}
void run() {
  thrust::device_vector<int> from(900), to(800);
  copy<<<4, 256>>>(thrust::raw_pointer_cast(to.data()), from.data().get(), from.size());
}
} // namespace thrust_vector

namespace thrust_vector_resized {
__global__ void zero(int *v, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) v[i] = 0;
}
void run() {
  thrust::device_vector<int> v(10);
  v.resize(900);
  zero<<<4, 256>>>(v.data().get(), 900);
}
} // namespace thrust_vector_resized

namespace host_vector {
__global__ void zero(int *v) { v[threadIdx.x] = 0; }
void run() {
  thrust::host_vector<int> host(32);
  thrust::device_vector<int> device = host;
  zero<<<1, 32>>>(thrust::raw_pointer_cast(&device[0]));
  // WARN: host container [host-pointer]
  zero<<<1, 32>>>(thrust::raw_pointer_cast(host.data()));
}
} // namespace host_vector
