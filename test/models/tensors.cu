// What is known of PyTorch's tensors.
// RUN: %check_traces

#include <ATen/cuda/CUDAContext.h>

__global__ void see(long value) {}
__global__ void see(long a, long b, long c) {}
__global__ void take(const void *data) {}
void elsewhere(const at::Tensor &);

void countsWhateverIsAskedFirst(at::Tensor x) { see<<<1, 1>>>(x.numel(), x.size(0), x.size(-1)); }
// CHECK:      countsWhateverIsAskedFirst {
// CHECK-NEXT:   see<<<1, 1>>>(x.size(-1) * (x.size(0) * x.numel() / x.size(0) / x.size(-1)), x.size(0), x.size(-1)) if input
// CHECK-NEXT: }

void knowsAStatedRank(const at::Tensor &x) {
  long count = x.numel();
  TORCH_CHECK(x.dim() == 2);
  see<<<1, 1>>>(count, x.size(-1), x.sizes()[x.dim() - 2]);
}
// CHECK:      knowsAStatedRank {
// CHECK-NEXT:   see<<<1, 1>>>(x.size(0) * x.size(1), x.size(1), x.size(0)) if input
// CHECK-NEXT: }

void knowsTheRankOnOnePath(at::Tensor x) {
  if (x.dim() == 1)
    see<<<1, 1>>>(x.numel());
  else
    see<<<1, 1>>>(x.size(1));
}
// CHECK:      knowsTheRankOnOnePath {
// CHECK-NEXT:   see<<<1, 1>>>(x.size(0)) if input and x.dim() == 1 and x.numel() / x.size(0) / x.size(1) == 1
// CHECK-NEXT:   see<<<1, 1>>>(x.size(1)) if input and !(x.dim() == 1)
// CHECK-NEXT: }

void takesStatedSizes(at::Tensor a, at::Tensor b) {
  TORCH_CHECK(a.sizes() == at::IntArrayRef({a.size(0), 3}));
  TORCH_CHECK_EQ(b.size(0), a.size(0));
  see<<<1, 1>>>(a.numel(), b.size(0), a.dim());
}
// CHECK:      takesStatedSizes {
// CHECK-NEXT:   see<<<1, 1>>>(a.size(0) * 3, a.size(0), 2) if input and a.size(1) == 3 and input and a.size(0) == b.size(0) [may follow a free]
// CHECK-NEXT: }

void hasStrides(at::Tensor x, at::Tensor y) {
  TORCH_CHECK(x.dim() == 3 && x.is_contiguous());
  see<<<1, 1>>>(x.stride(0), x.strides()[2], y.stride(0));
}
// CHECK:      hasStrides {
// CHECK-NEXT:   see<<<1, 1>>>(x.size(1) * x.size(2), 1, y.stride(0)) if input and x.is_contiguous() and input
// CHECK-NEXT: }

struct Batch {
  int step;
  at::Tensor points;
};
static long rowsOf(at::Tensor any) { return any.size(0); }

void namesTensorsAsTheLauncherDoes(const std::vector<at::Tensor> &all, const Batch &batch,
                                   const std::optional<at::Tensor> &bias, const at::Tensor &x) {
  see<<<1, 1>>>(all[1].numel(), all[1].numel(), batch.points.numel());
  see<<<1, 1>>>(bias.value().size(0), rowsOf(x), x.size(0));
}
// CHECK:      namesTensorsAsTheLauncherDoes {
// CHECK-NEXT:   see<<<1, 1>>>(all[1].numel(), all[1].numel(), batch.points.numel()) if input and input and input
// CHECK-NEXT:   see<<<1, 1>>>((*bias).size(0), x.size(0), x.size(0)) if input and input and input and input and input and input
// CHECK-NEXT: }

void dispatchesOnTheType(at::Tensor x) {
  AT_DISPATCH_FLOATING_TYPES(x.scalar_type(), "name", [&] { take<<<1, 1>>>(x.data_ptr()); });
}
// CHECK:      dispatchesOnTheType {
// CHECK-NEXT:   take<<<1, 1>>>(perhaps-unified[x.numel() * 8]) if input and x.scalar_type() == 7
// CHECK-NEXT:   take<<<1, 1>>>(perhaps-unified[x.numel() * 4]) if input and !(x.scalar_type() == 7) and x.scalar_type() == 6
// CHECK-NEXT: }

void allocates(long n) {
  auto onDevice = at::device(at::kCUDA).dtype(at::kInt);
  auto a = at::empty({n, 3}, onDevice), b = at::zeros(n), c = a.new_zeros({5});
  take<<<1, 1>>>(a.data_ptr());
  take<<<1, 1>>>(b.data_ptr<float>());
  take<<<1, 1>>>(c.data_ptr());
  auto pinned = at::empty({2}, at::dtype(at::kLong).pinned_memory(true));
  take<<<1, 1>>>(pinned.data_ptr());
  auto sizes = a.sizes().vec();
  sizes[1] = 7;
  auto d = at::empty(sizes, a.options()), e = at::empty_like(d, at::kByte);
  take<<<1, 1>>>(e.data_ptr());
}
// CHECK:      allocates {
// CHECK-NEXT:   take<<<1, 1>>>(device[n * 3 * 4])
// CHECK-NEXT:   take<<<1, 1>>>(container[n * 4])
// CHECK-NEXT:   take<<<1, 1>>>(device[20])
// CHECK-NEXT:   take<<<1, 1>>>(unified[16])
// CHECK-NEXT:   take<<<1, 1>>>(device[n * 7])
// CHECK-NEXT: }

void moves(long n) {
  auto onHost = at::zeros({n}, at::kFloat);
  auto onDevice = onHost.to(at::kCUDA), wide = onDevice.to(at::kDouble), back = wide.cpu();
  take<<<1, 1>>>(onDevice.data_ptr());
  take<<<1, 1>>>(wide.data_ptr());
  take<<<1, 1>>>(back.data_ptr());
}
// CHECK:      moves {
// CHECK-NEXT:   take<<<1, 1>>>(device[n * 4])
// CHECK-NEXT:   take<<<1, 1>>>(device[n * 8])
// CHECK-NEXT:   take<<<1, 1>>>(container[n * 8])
// CHECK-NEXT: }

void views() {
  auto x = at::empty({4, 6, 10}, at::device(at::kCUDA).dtype(at::kFloat));
  auto flat = x.view({-1, 5}), turned = x.transpose(0, 2), ordered = x.permute({1, 2, 0});
  see<<<1, 1>>>(flat.size(0), x.flatten(1).size(1), x.unsqueeze(1).size(2));
  see<<<1, 1>>>(turned.size(0), turned.stride(0), ordered.stride(2));
  auto part = x.slice(1, 2, -1), row = x[3].narrow(1, 4, 2);
  see<<<1, 1>>>(part.size(1), row.numel(), row.stride(0));
  take<<<1, 1>>>(row.data_ptr());
}
// CHECK:      views {
// CHECK-NEXT:   see<<<1, 1>>>(48, 60, 6)
// CHECK-NEXT:   see<<<1, 1>>>(10, 1, 60)
// CHECK-NEXT:   see<<<1, 1>>>(3, 12, 10)
// CHECK-NEXT:   take<<<1, 1>>>(device[960] at 736)
// CHECK-NEXT: }

void freesWithTheLastOwner() {
  auto x = at::empty({4}, at::device(at::kCUDA).dtype(at::kFloat));
  void *data = x.data_ptr();
  auto view = x.view({2, 2});
  x.reset();
  take<<<1, 1>>>(data);
  view = at::Tensor();
  take<<<1, 1>>>(data);
}
// CHECK:      freesWithTheLastOwner {
// CHECK-NEXT:   take<<<1, 1>>>(device[16])
// CHECK-NEXT:   take<<<1, 1>>>(device[16]) [may follow a free] [freed]
// CHECK-NEXT: }

void keepsWhatAnUnknownViewMayShare() {
  auto x = at::empty({4, 4}, at::device(at::kCUDA).dtype(at::kFloat));
  void *data = x.data_ptr();
  auto view = x.diagonal();
  x.reset();
  take<<<1, 1>>>(data);
}
// CHECK:      keepsWhatAnUnknownViewMayShare {
// CHECK-NEXT:   take<<<1, 1>>>(device[64])
// CHECK-NEXT: }

void forgets(long n) {
  auto x = at::empty({4}, at::kCUDA), copy = x, y = at::empty({5}, at::kCUDA);
  x.zero_();
  see<<<1, 1>>>(x.numel(), at::matmul(x, y).numel(), y.numel());
  copy.resize_({n});
  elsewhere(y);
  see<<<1, 1>>>(x.numel(), copy.numel(), y.numel());
}
// CHECK:      forgets {
// CHECK-NEXT:   see<<<1, 1>>>(4, ?, 5)
// CHECK-NEXT:   see<<<1, 1>>>(?, ?, ?) [may follow a free]
// CHECK-NEXT: }

__global__ void write(at::PackedTensorAccessor32<float, 2> a) { a[blockIdx.x][a.size(1) - 1] = 0; }

void passesAnAccessor(at::Tensor x) { write<<<x.size(0), 1>>>(x.packed_accessor32<float, 2>()); }
// CHECK:      passesAnAccessor {
// CHECK-NEXT:   write<<<x.size(0), 1>>>({perhaps-unified[x.size(0) * x.size(1) * 4], x.size(0), x.size(1), x.size(1), 1}) if input and !(2147483647 < x.size(0) * x.size(1))
// CHECK-NEXT:     write perhaps-unified[x.size(0) * x.size(1) * 4] at blockIdx.x * x.size(1) * 4 + (x.size(1) - 1) * 4
// CHECK-NEXT: }

void usesTheHelpers(int n) {
  see<<<1, 1>>>(at::cuda::detail::GET_BLOCKS(n), at::round_up(n, 8),
                at::cuda::getCurrentDeviceProperties()->warpSize);
}
// CHECK:      usesTheHelpers {
// CHECK-NEXT:   see<<<1, 1>>>((n + 1023) / 1024, (n + 7) / 8 * 8, 32) if 0 < n
// CHECK-NEXT: }

// CHECK:      (lambda) {
// CHECK-NEXT:   take<<<1, 1>>>(perhaps-unified[x.numel() * 8]) if input and x.scalar_type() == 7
// CHECK-NEXT:   take<<<1, 1>>>(perhaps-unified[x.numel() * 4]) if input and !(x.scalar_type() == 7) and x.scalar_type() == 6
// CHECK-NEXT: }

// CHECK:      (lambda) {
// CHECK-NEXT:   take<<<1, 1>>>(perhaps-unified[x.numel() * ?]) if input
// CHECK-NEXT: }

// CHECK:      (lambda) {
// CHECK-NEXT:   take<<<1, 1>>>(perhaps-unified[x.numel() * ?]) if input
// CHECK-NEXT: }
