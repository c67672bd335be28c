// A path that leaves because something else has failed need not read the error.
// RUN: %check_cuda %s %t

__global__ void work() {}

cudaError_t negated() {
  work<<<1, 1>>>();
  cudaError_t status = cudaDeviceSynchronize();
  if (!status) status = cudaGetLastError();
  return status;
}

cudaError_t hinted() {
  work<<<1, 1>>>();
  cudaError_t status = cudaDeviceSynchronize();
  if (__builtin_expect(status != cudaSuccess, 0)) return status;
  return cudaGetLastError();
}

int asAnInteger() {
  work<<<1, 1>>>();
  int status = cudaDeviceSynchronize();
  if (status) return status;
  return cudaGetLastError();
}

bool inAFlag() {
  bool ok;
  work<<<1, 1>>>();
  ok = cudaDeviceSynchronize() == cudaSuccess;
  ok = ok && cudaGetLastError() == cudaSuccess;
  return ok;
}

static int dispatch(int mode) {
  if (mode != 0) return -1;
  work<<<1, 1>>>();
  return 0;
}
int afterADispatcher(int mode) {
  int result = dispatch(mode);
  if (result != 0) return result;
  return cudaGetLastError();
}
