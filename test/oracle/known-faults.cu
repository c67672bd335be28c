// The CPU's side of races.test, on kernels whose faults are known.
//
// RUN: %python %S/Inputs/fibers.py clang++ %s | FileCheck %s --match-full-lines

#define t threadIdx.x

__device__ void wait() { __syncthreads(); }

// CHECK: ownSlot: right
__global__ void ownSlot(float *out, const float *in, int n) {
  __shared__ float s[64];
  s[t] = in[t];
  out[t] = s[t];
}

// CHECK: reversed: right
__global__ void reversed(float *out, const float *in, int n) {
  __shared__ float s[64];
  s[t] = in[t];
  __syncthreads();
  out[t] = s[63 - t];
}

// CHECK: noBarrier: race unwritten
__global__ void noBarrier(float *out, const float *in, int n) {
  __shared__ float s[64];
  s[t] = in[t];
  out[t] = s[63 - t];
}

// CHECK: writeAfterRead: race
__global__ void writeAfterRead(float *out, const float *in, int n) {
  __shared__ float s[64];
  s[t] = in[t];
  __syncthreads();
  out[t] = s[63 - t];
  s[t] = 0;
}

// CHECK: dynamicAlias: race
__global__ void dynamicAlias(float *out, const float *in, int n) {
  extern __shared__ float s[];
  float *half = s + 32;
  s[t] = in[t];
  if (t == 0) half[1] = 7;
}

// CHECK: equalStores: right
__global__ void equalStores(float *out, const float *in, int n) {
  __shared__ float s[64];
  s[0] = in[0];
  __syncthreads();
  out[t] = s[0];
}

// CHECK: unequalStores: race
__global__ void unequalStores(float *out, const float *in, int n) {
  __shared__ float s[64];
  s[0] = in[t];
}

// CHECK: readAmongEqualStores: harmless-race
__global__ void readAmongEqualStores(float *out, const float *in, int n) {
  __shared__ float s[64];
  s[0] = 1;
  out[t] = s[0];
}

// CHECK: atomics: right
__global__ void atomics(float *out, const float *in, int n) {
  __shared__ float s[64];
  s[t] = 0;
  __syncthreads();
  atomicAdd(&s[0], in[t]);
  __syncthreads();
  out[t] = s[0];
}

// CHECK: readAmongAtomics: race
__global__ void readAmongAtomics(float *out, const float *in, int n) {
  __shared__ float s[64];
  s[t] = 0;
  __syncthreads();
  atomicAdd(&s[0], in[t]);
  out[t] = s[0];
}

// CHECK: raceOnSomeData: race
__global__ void raceOnSomeData(float *out, const float *in, int n) {
  __shared__ float s[64];
  if (t == 0 && in[0] > 500) s[0] = 1;
  if (t == 1 && in[1] < 500) s[0] = 2;
}

// CHECK: withinWarp: right
__global__ void withinWarp(float *out, const float *in, int n) {
  __shared__ float s[64];
  s[t] = in[t];
  __syncwarp();
  out[t] = s[t ^ 1];
}

// CHECK: acrossWarps: race
__global__ void acrossWarps(float *out, const float *in, int n) {
  __shared__ float s[64];
  s[t] = in[t];
  __syncwarp();
  out[t] = s[t ^ 32];
}

// CHECK: acrossMasks: race
__global__ void acrossMasks(float *out, const float *in, int n) {
  __shared__ float s[64];
  s[t] = in[t];
  __syncwarp(t % 32 < 16 ? 0xffff : 0xffff0000);
  out[t] = s[t ^ 16];
}

// CHECK: throughThirdLane: right
__global__ void throughThirdLane(float *out, const float *in, int n) {
  __shared__ float s[64];
  s[t] = in[t];
  if (t < 2) __syncwarp(3);
  if (t == 1 || t == 2) __syncwarp(6);
  if (t == 2) out[t] = s[0];
}

// CHECK: shuffleOrdersNothing: race
__global__ void shuffleOrdersNothing(float *out, const float *in, int n) {
  __shared__ float s[64];
  s[t] = in[t];
  out[t] = __shfl_xor_sync(~0, in[t], 1);
  out[t] += s[t ^ 1];
}

// CHECK: unwrittenCopied: unwritten
__global__ void unwrittenCopied(float *out, const float *in, int n) {
  __shared__ float s[64];
  if (t < n) s[t] = in[t];
  __syncthreads();
  if (t == 0) s[0] = s[63];
  __syncthreads();
  out[t] = s[0];
}

// CHECK: unwrittenDropped: right
__global__ void unwrittenDropped(float *out, const float *in, int n) {
  __shared__ float s[64];
  if (t < n) s[t] = in[t];
  float v = s[t];
  if (t < n) out[t] = v;
}

// CHECK: writesAndExits: right
__global__ void writesAndExits(float *out, const float *in, int n) {
  __shared__ float s[64];
  s[t] = in[t];
  if (t >= 32) return;
  __syncthreads();
  out[t] = s[t + 32];
}

// CHECK: skipsLastBarrier: right
__global__ void skipsLastBarrier(float *out, const float *in, int n) {
  if (t < 32) __syncthreads();
}

// CHECK: skipsFirstBarrier: divergence
__global__ void skipsFirstBarrier(float *out, const float *in, int n) {
  if (t < 32) __syncthreads();
  __syncthreads();
}

// CHECK: helperInBothArms: divergence
__global__ void helperInBothArms(float *out, const float *in, int n) {
  if (t < 32) wait();
  else wait();
}

// CHECK: uniformData: right
__global__ void uniformData(float *out, const float *in, int n) {
  if (in[0] > 500) __syncthreads();
  __syncthreads();
}

// CHECK: ownData: divergence
__global__ void ownData(float *out, const float *in, int n) {
  if (in[t] > 500) __syncthreads();
  __syncthreads();
}

// CHECK: unevenTrips: divergence
__global__ void unevenTrips(float *out, const float *in, int n) {
  for (int k = t; k < 100; k += 64) {
    __syncthreads();
  }
  __syncthreads();
}

// CHECK: differentTrips: skew
__global__ void differentTrips(float *out, const float *in, int n) {
  for (int k = 0; k < 2; ++k) {
    if (t % 2 == k) __syncthreads();
  }
}

// CHECK: lanesWaitApart: deadlock
__global__ void lanesWaitApart(float *out, const float *in, int n) {
  if (t < 16) __syncwarp();
  __syncthreads();
}

// CHECK: outsideMask: own-mask
__global__ void outsideMask(float *out, const float *in, int n) {
  __syncwarp(0xffff);
}

// CHECK: exitedSource: absent-lane
__global__ void exitedSource(float *out, const float *in, int n) {
  if (t >= n) return;
  out[t] = __shfl_down_sync(~0, in[t], 1);
}

// CHECK: exitedSourceDropped: right
__global__ void exitedSourceDropped(float *out, const float *in, int n) {
  if (t >= n) return;
  float v = __shfl_down_sync(~0, in[t], 1);
  if (t + 1 < n) out[t] = v;
}

// CHECK: beyondArray: overrun
__global__ void beyondArray(float *out, const float *in, int n) {
  __shared__ float s[64];
  s[t + 1] = 0;
}
