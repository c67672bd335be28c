// With no check to copy, the fix brings its own.
// RUN: %check_cuda %s %t -- -DNDEBUG

#include <cassert>

__global__ void work() {}

namespace aborts {
void run() {
  // WARN: nothing reads
  // FIXED: #include <stdio.h>
  // FIXED: cudaGetLastError()
  // FIXED: abort()
  work<<<1, 1>>>();
}
} // namespace aborts

namespace returns_the_error {
cudaError_t run() {
  // WARN: nothing reads
  // FIXED: cudaGetLastError()
  // FIXED: return
  work<<<1, 1>>>();
  return cudaSuccess;
}
} // namespace returns_the_error

namespace assert_is_compiled_out {
void run() {
  // WARN: nothing reads
  // FIXED: cudaGetLastError()
  work<<<1, 1>>>();
  assert(cudaGetLastError() == cudaSuccess);
}
} // namespace assert_is_compiled_out
