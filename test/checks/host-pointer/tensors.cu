// RUN: %check_cuda %s %t --checks=-cuda-launch-stream-order -- -I%pytorch

#include <ATen/cuda/CUDAContext.h>

template <class T> __global__ void touch(T *data) { data[0] += 1; }
__global__ void read(float *out, const int64_t *data) { out[0] = data[0]; }
__global__ void first(at::TensorAccessor<float, 1> data) { data[0] = 1; }

void onTheHost(const at::Tensor &x) {
  auto typed = at::zeros({4}, x.dtype());
  // WARN: 'data', which is the storage of a tensor on the CPU
  touch<<<1, 1>>>(typed.data_ptr<float>());
  auto fetched = x.cpu();
  // WARN: 'data', which is the storage of a tensor on the CPU
  touch<<<1, 1>>>(fetched.data_ptr<int>());
  // WARN: 'data', which is the storage of a host container
  read<<<1, 1>>>(x.data_ptr<float>(), x.strides().data());
}

void withAnAccessorThatIsNotPacked(const at::Tensor &x) {
  // WARN: 'data', which is the storage of a host container
  first<<<1, 1>>>(x.accessor<float, 1>());
}

__global__ void last(at::cuda::detail::TensorInfo<float, int> info) {
  info.data[(info.sizes[0] - 1) * info.strides[0]] = 1;
}

void withATensorInfo(at::Tensor x, bool fetches) {
  last<<<1, 1>>>(at::cuda::detail::getTensorInfo<float, int>(x));
  if (fetches)
    x = x.cpu();
  // WARN: which is the storage of a tensor on the CPU
  last<<<1, 1>>>(at::cuda::detail::getTensorInfo<float, int>(x));
}

void withinReach(const at::Tensor &x, at::TensorOptions given) {
  for (const at::Tensor &made :
       {at::zeros({4}, x.options()), at::zeros({4}).cuda(), at::zeros({4}).pin_memory(),
        at::zeros({4}, given), at::zeros({4}, at::Device("cuda:1")),
        at::zeros({4}).to(x.device()), x.to(at::kCPU, /*non_blocking=*/true)})
    touch<<<1, 1>>>(made.data_ptr<float>());
}
