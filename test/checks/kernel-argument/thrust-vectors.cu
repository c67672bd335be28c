// Pointers into a device_vector that has given up its storage.
// RUN: %check_cuda %s %t

#include <thrust/device_vector.h>

__global__ void clear(float *out) { out[threadIdx.x] = 0; }

static float *scratch() {
  thrust::device_vector<float> storage(32);
  return thrust::raw_pointer_cast(storage.data());
}
void outlivesTheVector() {
  // WARN: has been freed
  clear<<<1, 32>>>(scratch());
}

void isResized() {
  thrust::device_vector<float> shrinks(64), grows(32);
  float *kept = shrinks.data().get(), *stale = grows.data().get();
  shrinks.resize(32);
  grows.resize(64);
  clear<<<1, 32>>>(kept);
  // WARN: has been freed
  clear<<<1, 32>>>(stale);
}

void isMoved() {
  thrust::device_vector<float> outer;
  float *data;
  {
    thrust::device_vector<float> inner(32);
    data = inner.data().get();
    outer = std::move(inner);
  }
  clear<<<1, 32>>>(data);
}
