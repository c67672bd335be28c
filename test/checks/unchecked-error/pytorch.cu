// RUN: %check_cuda %s %t.cuda --fix-notes --checks=-cuda-launch-stream-order --tag=cuda -- -I%pytorch -DWITH_CUDA_CHECKS
// RUN: %check_cuda %s %t.plain --fix-notes --checks=-cuda-launch-stream-order --tag=plain -- -I%pytorch

#include <ATen/ATen.h>
#ifdef WITH_CUDA_CHECKS
#include <c10/cuda/CUDAException.h>
#endif

__global__ void touch(float *data) { data[0] = 1; }

at::Tensor forward(const at::Tensor &x) {
  auto out = x.new_zeros({1});
  // WARN: reads the error of this launch
  // NOTE(cuda): assuming that every build defines
  // FIXED(cuda): C10_CUDA_KERNEL_LAUNCH_CHECK();
  // FIXED(plain): TORCH_CHECK(false, cudaGetErrorString(cudaFailure));
  touch<<<1, 1>>>(out.data_ptr<float>());
  return out;
}
