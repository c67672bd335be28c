#pragma once
#include <cstdint>

namespace c10::cuda {
void c10_cuda_check_implementation(int32_t error, const char *file, int line);
}

#define C10_CUDA_CHECK(call)                                                   \
  do {                                                                         \
    const cudaError_t status_ = call;                                          \
    c10::cuda::c10_cuda_check_implementation(static_cast<int32_t>(status_),    \
                                             __FILE__, __LINE__);              \
  } while (0)
#define C10_CUDA_KERNEL_LAUNCH_CHECK() C10_CUDA_CHECK(cudaGetLastError())
