// The project's check returns, so it must skip nothing that has to happen.
// RUN: %check_cuda %s %t

#include <mutex>

#define TRY(call)                                                                                  \
  do {                                                                                             \
    if (cudaError_t status = (call))                                                               \
      return status;                                                                               \
  } while (0)

__global__ void work() {}
std::mutex turn;

cudaError_t scopedLock() {
  std::lock_guard<std::mutex> held(turn);
  TRY(cudaSetDevice(0));
  // WARN: nothing {{(in this file )?}}reads
  // FIXED: TRY(cudaGetLastError());
  work<<<1, 1>>>();
  return cudaSuccess;
}

cudaError_t manualLock() {
  turn.lock();
  // WARN: nothing {{(in this file )?}}reads
  work<<<1, 1>>>();
  turn.unlock();
  return cudaSuccess;
}

void returnsNothing() {
  // WARN: nothing {{(in this file )?}}reads
  work<<<1, 1>>>();
}
