// CheckMacro wins over the check that the file uses, and CudaStrict does not trust an assert.
// RUN: %check_cuda %s %t --option=cuda-launch-unchecked-error.CheckMacro=VERIFY --option=CudaStrict=true

#include "errors.h"
#include <cassert>

#define VERIFY(call) require((call), 0)

__global__ void work() {}

void run() {
  GPU_TRY(cudaSetDevice(0));
  // WARN: nothing {{(in this file )?}}reads
  // FIXED: VERIFY(cudaGetLastError());
  work<<<1, 1>>>();
  assert(cudaGetLastError() == cudaSuccess);
}
