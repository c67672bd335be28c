// What lucky callers excuse, and what they do not.
// RUN: %check_cuda %s %t

#define POSITION (blockIdx.x * blockDim.x + threadIdx.x)

__global__ void guarded(float *v, int n) {
  if (POSITION < n) v[POSITION] += 1;
}

namespace contradicts_itself {
__global__ void oneTooMany(float *v, int n) {
  int i = POSITION;
  // WARN: the guard is off by one [bounds-guard]
  // FIXED: if (i < n)
  if (i <= n) v[i] = 0;
}
__global__ void countIgnored(float *v, int n) {
  int i = POSITION;
  // WARN: threads beyond the 1000 items write to 'v' [bounds-guard]
  // FIXED: if (i >= n) return;
  v[i] = 0;
}
__global__ void joinedWrongly(float *v, int w, int h) {
  int i = POSITION;
  if (i % w >= w && i / w >= h) return;
  // WARN: threads beyond the {{[0-9]+}} items write to 'v' [bounds-guard]
  v[i] = 0;
}
static void wrongJunction(float *v, int w, int h) { joinedWrongly<<<(w * h + 63) / 64, 64>>>(v, w, h); }
static void offByOne(float *v, int n) { oneTooMany<<<(n + 63) / 64, 64>>>(v, n); }
static void ignored(float *v, int n) { countIgnored<<<(n + 63) / 64, 64>>>(v, n); }
static void halfTheThreads(float *v, int n) {
  // WARN: no thread reaches [grid-coverage]
  guarded<<<(n + 127) / 128, 64>>>(v, n);
}
static void countAsBlock(float *v, int n) {
  // WARN: block of {{[0-9]+}} threads exceeds the limit [block-size]
  guarded<<<(n + 127) / 128, n>>>(v, n);
}
void run() {
  float *v;
  cudaMalloc(&v, 64 * sizeof(float));
  offByOne(v, 64);
  wrongJunction(v, 8, 8);
  ignored(v, 64);
  halfTheThreads(v, 64);
  countAsBlock(v, 64);
}
} // namespace contradicts_itself

namespace relies_on_its_callers {
__global__ void whole(float *v) { v[POSITION] = 0; }
__global__ void padded(float *v, int n) { v[POSITION] = 0; }
static void wholeBlocks(float *v, int n) { whole<<<(n + 63) / 64, 64>>>(v); }
static void intoPadding(float *v, int n) { padded<<<(n + 63) / 64, 64>>>(v, n); }
static void roundedDown(float *v, int n) { guarded<<<n / 64, 64>>>(v, n); }
static void sameBlock(float *v, int n, int threads) { guarded<<<(n + 127) / 128, threads>>>(v, n); }
void run() {
  float *v;
  cudaMalloc(&v, 128 * sizeof(float));
  wholeBlocks(v, 128);
  intoPadding(v, 100);
  roundedDown(v, 128);
  sameBlock(v, 128, 128);
}
} // namespace relies_on_its_callers

namespace width_of_a_warp {
__global__ void byRows(float *v, int n) {
  int i = blockIdx.x * 128 + threadIdx.y * 32 + threadIdx.x;
  if (i < n) v[i] += 1;
}
__global__ void byLanes(float *v, int n) {
  for (int i = threadIdx.x; i < n; i += 32) v[i] += 1;
}
__global__ void warpForEachRow(float *v, int rows) {
  int row = blockIdx.x * 4 + threadIdx.x / 32;
  if (row < rows && threadIdx.x % 32 == 0) v[row] = 0;
}
struct Device { int warp_size; };
void run(float *v, int n, int lanes, const Device &device) {
  byRows<<<(n + 127) / 128, dim3(lanes, 4)>>>(v, n);
  byLanes<<<1, lanes>>>(v, n);
  int rowsPerBlock = 128 / device.warp_size;
  warpForEachRow<<<(n + rowsPerBlock - 1) / rowsPerBlock, 128>>>(v, n);
}
} // namespace width_of_a_warp
