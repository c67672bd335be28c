// RUN: %check_cuda %s %t --checks=-cuda-launch-stream-order -- -I%pytorch

#include <ATen/ATen.h>
#include <tuple>

template <class T> __global__ void touch(T *data) { data[0] += 1; }

void pointsIntoACopy(const at::Tensor &x) {
  // The copy is made only if x is not contiguous.
  float *data = x.contiguous().data_ptr<float>();
  // WARN: 'data', which has been freed
  touch<<<1, 1>>>(data);
}

void replacesTheTensor(const at::Tensor &x) {
  auto scratch = x.new_zeros({4});
  int *data = scratch.data_ptr<int>();
  scratch = x.new_zeros({8});
  // WARN: 'data', which has been freed
  touch<<<1, 1>>>(data);
}

void makesNoCopy(const at::Tensor &x) {
  touch<<<1, 1>>>(x.contiguous().data_ptr<float>());
  TORCH_CHECK(x.is_contiguous());
  float *data = x.contiguous().data_ptr<float>();
  touch<<<1, 1>>>(data);
}

static float *allocateFor(std::vector<at::Tensor> &owners) {
  auto made = at::zeros({4}, at::kCUDA);
  owners.push_back(made.view({2, 2}));
  return made.data_ptr<float>();
}

void keepsAnotherOwner() {
  std::vector<at::Tensor> owners;
  touch<<<1, 1>>>(allocateFor(owners));

  auto made = at::zeros({4}, at::kCUDA);
  float *data = made.data_ptr<float>();
  auto kept = std::make_tuple(made, 1);
  made.reset();
  touch<<<1, 1>>>(data);
}
