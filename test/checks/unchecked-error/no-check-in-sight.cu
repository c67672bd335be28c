// With no check to copy, the fix brings its own.
// RUN: %check_cuda %s %t --fix-notes -- -DNDEBUG

#include <cassert>

__global__ void work() {}

namespace aborts {
void run() {
  // WARN: nothing {{(in this file )?}}reads
  // NOTE: assuming that a failure should end the program
  // FIXED: #include <stdio.h>
  // FIXED: cudaGetLastError()
  // FIXED: abort()
  work<<<1, 1>>>();
}
} // namespace aborts


namespace assert_is_compiled_out {
void run() {
  // WARN: nothing {{(in this file )?}}reads
  // NOTE: assuming that a failure should end the program
  // FIXED: cudaGetLastError()
  work<<<1, 1>>>();
  assert(cudaGetLastError() == cudaSuccess);
}
} // namespace assert_is_compiled_out
