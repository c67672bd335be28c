// A check that loses the error is reported once, where it does.
// RUN: %check_cuda %s %t

#include <cstdlib>

__global__ void work() {}

namespace overwritten {
void finish() {
  // WARN: error
  // NOTE: so nothing reads the error of this launch
  // NOTE: so nothing reads the error of this launch
  cudaError_t status = cudaGetLastError();
  status = cudaDeviceSynchronize();
  if (status)
    abort();
}
void first() {
  work<<<1, 1>>>();
  finish();
}
void second() {
  work<<<2, 1>>>();
  finish();
}
} // namespace overwritten

namespace empty_macro {
// WARN: 'AFTER_LAUNCH'
// NOTE: so nothing reads the error of this launch
// NOTE: so nothing reads the error of this launch
#define AFTER_LAUNCH(call)
void first() {
  work<<<1, 1>>>();
  AFTER_LAUNCH(cudaGetLastError());
}
void second() {
  work<<<2, 1>>>();
  AFTER_LAUNCH(cudaGetLastError());
}
} // namespace empty_macro
