// RUN: %check_cuda %s %t --checks=-cuda-launch-stream-order -- -I%pytorch

#include <ATen/cuda/CUDAContext.h>

__global__ void set(float *out, int count) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < count)
    out[i] = 1;
}

void countsOnlyTheRows(at::Tensor x) {
  TORCH_CHECK(x.dim() == 2);
  // WARN: no thread reaches item
  set<<<at::ceil_div<int64_t>(x.size(0), 256), 256>>>(x.data_ptr<float>(), x.numel());
}

void mayHaveOneAxis(at::Tensor x) {
  set<<<at::ceil_div<int64_t>(x.size(0), 256), 256>>>(x.data_ptr<float>(), x.numel());
}

void leavesOutAFactor(at::Tensor index, at::Tensor out) {
  int64_t rows = index.numel();
  int64_t width = out.numel() / rows;
  // WARN: no thread reaches item
  set<<<at::ceil_div<int64_t>(rows, 256), 256>>>(out.data_ptr<float>(), rows * width);
}

void countsBlocksOfAnotherSize(at::Tensor x) {
  // WARN: no thread reaches item
  set<<<at::cuda::detail::GET_BLOCKS(x.numel()), 256>>>(x.data_ptr<float>(), x.numel());
}

void hasAnAxisThatDivides(at::Tensor x) {
  int count = x.numel();
  TORCH_CHECK_EQ(x.size(1) % 128, 0);
  set<<<count / 128, 128>>>(x.data_ptr<float>(), count);
}
