#include <cstdio>
#include <cstdlib>

inline void require(cudaError_t status, int line) {
  if (status != cudaSuccess) {
    std::printf("line %d: %s\n", line, cudaGetErrorString(status));
    std::abort();
  }
}

#define GPU_TRY(call) require((call), __LINE__)
