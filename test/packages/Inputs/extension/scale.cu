#include <c10/cuda/CUDAException.h>
#include <c10/cuda/CUDAGuard.h>
#include <c10/cuda/CUDAStream.h>
#include <torch/types.h>

__global__ void scale(float *values, int count) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i <= count)
    values[i] *= 2;
}

torch::Tensor doubled(torch::Tensor input) {
  const c10::cuda::CUDAGuard guard(input.device());
  torch::Tensor output = input.clone();
  const int count = output.numel();
  scale<<<count / 256 + 1, 256, 0, c10::cuda::getCurrentCUDAStream()>>>(
      output.data_ptr<float>(), count);
  C10_CUDA_KERNEL_LAUNCH_CHECK();
  return output;
}
