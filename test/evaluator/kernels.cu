// A kernel is run with what its launch gives it, and its accesses are recorded.
// RUN: %check_traces

float *allocate() {
  float *memory;
  cudaMalloc(&memory, 400);
  return memory;
}

__global__ void guarded(float *out, unsigned n) {
  if (threadIdx.x < n) out[threadIdx.x] = out[0];
}
void bindsArguments() { guarded<<<1, 128>>>(allocate(), 100); }
// CHECK:      bindsArguments {
// CHECK-NEXT:   guarded<<<1, 128>>>(device[400], 100)
// CHECK-NEXT:     read device[400] if threadIdx.x < 100
// CHECK-NEXT:     write device[400] at threadIdx.x * 4 if threadIdx.x < 100
// CHECK-NEXT: }

__global__ void either(float *out) {
  if (threadIdx.x < 10) out[threadIdx.x] = 1, out[0] = 1;
  else out[threadIdx.x] = 0;
}
void hoistsWhatBothSidesWrite() { either<<<1, 128>>>(allocate()); }
// CHECK:      hoistsWhatBothSidesWrite {
// CHECK-NEXT:   either<<<1, 128>>>(device[400])
// CHECK-NEXT:     write device[400] at threadIdx.x * 4
// CHECK-NEXT:     write device[400] if threadIdx.x < 10
// CHECK-NEXT:     write device[400] at threadIdx.x * 4
// CHECK-NEXT: }

__global__ void tiles() {
  __shared__ int fixed[8];
  extern __shared__ int requested[];
  fixed[1] = requested[blockDim.x];
}
void sizesSharedMemory() { tiles<<<1, 4, 64>>>(); }
// CHECK:      sizesSharedMemory {
// CHECK-NEXT:   tiles<<<1, 4, 64>>>()
// CHECK-NEXT:     read dynamic-shared[64] at 16
// CHECK-NEXT:     write shared[32] at 4
// CHECK-NEXT: }

__global__ void own() {
  int mine[4];
  mine[3] = 0;
  mine[threadIdx.x] = 1;
}
void recordsOnlyDoubtfulLocals() { own<<<1, 8>>>(); }
// CHECK:      recordsOnlyDoubtfulLocals {
// CHECK-NEXT:   own<<<1, 8>>>()
// CHECK-NEXT:     write stack[16] at threadIdx.x * 4
// CHECK-NEXT: }

__global__ void tail(int n) { int rest = n % 4, whole = n / 8 * 8, masked = n & ~15; }
void findsRemainders(int n) { tail<<<1, 1>>>(n); }
// CHECK:      findsRemainders {
// CHECK-NEXT:   tail<<<1, 1>>>(n)
// CHECK-NEXT:     remainder of n by 4
// CHECK-NEXT:     remainder of n by 8
// CHECK-NEXT:     remainder of n by 16
// CHECK-NEXT: }

__global__ void byTarget(float *out) {
  out[0] = 1;
#if __CUDA_ARCH__ >= 800
  out[1] = 1;
#endif
}
void stopsAtCudaArch() { byTarget<<<1, 1>>>(allocate()); }
// CHECK:      stopsAtCudaArch {
// CHECK-NEXT:   byTarget<<<1, 1>>>(device[400])
// CHECK-NEXT:     write device[400]
// CHECK-NEXT:     incomplete: the code depends on __CUDA_ARCH__
// CHECK-NEXT: }

__global__ void elsewhere(float *out);
void admitsAMissingBody() { elsewhere<<<1, 1>>>(allocate()); }
// CHECK:      admitsAMissingBody {
// CHECK-NEXT:   elsewhere<<<1, 1>>>(device[400])
// CHECK-NEXT:     incomplete: the kernel's body is out of sight
// CHECK-NEXT: }
