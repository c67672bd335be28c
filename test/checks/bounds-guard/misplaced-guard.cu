// Guards that come too late for an access, or do not cover it.
// RUN: %check_cuda %s %t --fix-notes

#include <cmath>

namespace load_ahead_of_guard {
__global__ void gather(float *out, const float *table, const int *keys, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  // WARN: threads beyond the 1000 items read 'keys'
  // FIXED: if (i >= n) return;
  int key = keys[i];
  if (i < n) out[i] = table[key];
}
void run(float *out, const float *table, const int *keys, int n) {
  gather<<<(n + 127) / 128, 128>>>(out, table, keys, n);
}
} // namespace load_ahead_of_guard

namespace address_ahead_of_guard {
__global__ void bump(float4 *bodies, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  float4 &body = bodies[i];
  float *mass = &bodies[i].w;
  if (i < n) body.x += *mass;
}
void run(float4 *bodies, int n) { bump<<<(n + 127) / 128, 128>>>(bodies, n); }
} // namespace address_ahead_of_guard

namespace test_after_load_in_one_condition {
__global__ void prune(int *alive, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  // WARN: threads beyond the 1000 items read 'alive'
  // FIXED: if (i >= n) return;
  if (alive[i] > 3 && i < n) alive[i] = 0;
}
void run(int *alive, int n) { prune<<<(n + 127) / 128, 128>>>(alive, n); }
} // namespace test_after_load_in_one_condition

namespace guard_without_braces {
__global__ void split(float *re, float *im, const float2 *z, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n)
    re[i] = z[i].x;
  // WARN: threads beyond the 1000 items read 'z'
  // FIXED: if (i >= n) return;
  im[i] = z[i].y;
}
void run(float *re, float *im, float2 *z, int n) { split<<<(n + 95) / 96, 96>>>(re, im, z, n); }
} // namespace guard_without_braces

namespace return_leaves_only_the_helper {
__device__ void leaveIfBeyond(int i, int n) {
  if (i >= n) return;
}
__global__ void zero(float *v, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  leaveIfBeyond(i, n);
  // WARN: threads beyond the 1000 items write to 'v'
  // FIXED: if (i >= n) return;
  v[i] = 0;
}
void run(float *v, int n) { zero<<<(int)std::ceil(n / 256.0), 256>>>(v, n); }
} // namespace return_leaves_only_the_helper

namespace flag_and_conditional_load {
__global__ void smooth(float *out, const float *in, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  const bool active = i < n;
  float v = active ? in[i] : 0.f;
  v += __shfl_xor_sync(~0u, v, 1);
  if (active) out[i] = v;
}
void run(float *out, float *in, int n) { smooth<<<(n + 127) >> 7, 128>>>(out, in, n); }
} // namespace flag_and_conditional_load

// The fix must not send lanes home before the shuffle.
namespace store_before_warp_collective {
__global__ void smooth(float *out, float *sums, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  float v = i;
  // WARN: threads beyond the 1000 items write to 'out'
  // FIXED: if (i < n)
  out[i] = v;
  v += __shfl_xor_sync(~0u, v, 1);
  if (i == 0) *sums = v;
}
void run(float *out, float *sums, int n) { smooth<<<(n + 127) >> 7, 128>>>(out, sums, n); }
} // namespace store_before_warp_collective
