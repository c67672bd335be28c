// One buffer for two __restrict__ parameters.
// RUN: %check_cuda %s %t --option=CudaArch=sm_61,sm_80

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

namespace each_item_replaced {
__global__ void square(float *__restrict__ out, const float *__restrict__ in) {
  out[threadIdx.x] = in[threadIdx.x] * in[threadIdx.x];
}
__global__ void addTwice(float *__restrict__ out, const float *__restrict__ in) {
  out[threadIdx.x] += in[threadIdx.x];
  out[threadIdx.x] += in[threadIdx.x];
}
void run(float *v) {
  square<<<1, 32>>>(v, v);
  // WARN: both 'out' and 'in'
  addTwice<<<1, 32>>>(v, v);
}
} // namespace each_item_replaced
