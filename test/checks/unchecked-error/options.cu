// RUN: %check_cuda %s %t --tag=function --tag=plain
// RUN: %check_cuda %s %t --tag=function --tag=immediate --tag=plain --option=cuda-launch-unchecked-error.Scope=Immediate
// RUN: %check_cuda %s %t --option=cuda-launch-unchecked-error.Scope=Caller --option=cuda-launch-unchecked-error.CheckFunctions=other,drain

#include "errors.h"

__global__ void work() {}

namespace read_after_the_next_launch {
void run() {
  // WARN(immediate): not read before the next CUDA call
  // FIXED: GPU_TRY(cudaGetLastError());
  work<<<1, 1>>>();
  work<<<2, 1>>>();
  GPU_TRY(cudaGetLastError());
}
} // namespace read_after_the_next_launch

namespace callers_out_of_sight {
void run() {
  // WARN(function): nothing {{(in this file )?}}reads
  // FIXED: GPU_TRY(cudaGetLastError());
  work<<<1, 1>>>();
}
} // namespace callers_out_of_sight

namespace named_check_function {
void drain() {}
void run() {
  // WARN(plain): nothing {{(in this file )?}}reads
  // FIXED: GPU_TRY(cudaGetLastError());
  work<<<1, 1>>>();
  drain();
  cudaGetLastError();
}
} // namespace named_check_function
