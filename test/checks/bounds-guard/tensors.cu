// RUN: %check_cuda %s %t --checks=-cuda-launch-stream-order --fix-notes -- -I%pytorch

#include <ATen/cuda/CUDAContext.h>

static int blocksFor(int64_t n) { return at::ceil_div<int64_t>(n, 256); }

template <class T> static __global__ void negate(T *values, int count) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  // WARN: threads beyond the data write past the end of 'values'
  // NOTE: with x.numel() = 1000
  // FIXED: if (i >= count)
  values[i] = -1;
}
void underADispatch(const at::Tensor &x) {
  AT_DISPATCH_FLOATING_TYPES(x.scalar_type(), "negate", [&] {
    negate<<<blocksFor(x.numel()), 256>>>(x.data_ptr<scalar_t>(), x.numel());
  });
}

static __global__ void clearRows(at::PackedTensorAccessor32<float, 2> image) {
  int x = blockIdx.x * blockDim.x + threadIdx.x;
  // WARN: threads beyond the data write past the end of 'image'
  // FIXED: if (x >= image.size(1))
  image[blockIdx.y][x] = 0;
}
void throughAnAccessor(at::Tensor image) {
  clearRows<<<dim3(blocksFor(image.size(1)), image.size(0)), 256>>>(
      image.packed_accessor32<float, 2>());
}

static __global__ void testsTheRows(at::PackedTensorAccessor32<float, 2> image) {
  int x = blockIdx.x * blockDim.x + threadIdx.x;
  // WARN: the guard tests the wrong extent
  // NOTE: assuming that it is the guard and not the grid
  // FIXED: if (x < image.size(1))
  if (x < image.size(0))
    image[blockIdx.y][x] = 0;
}
void onTheWrongAxis(at::Tensor image) {
  testsTheRows<<<dim3(blocksFor(image.size(1)), image.size(0)), 256>>>(
      image.packed_accessor32<float, 2>());
}

static __global__ void differences(float *out, const float *in, int count) {
  CUDA_KERNEL_LOOP(i, count) {
    // WARN: a thread reads past the end of 'in'
    out[i] = in[i + 1] - in[i];
  }
}
void inTheLibrarysLoop(at::Tensor x) {
  auto out = at::empty_like(x);
  differences<<<at::cuda::detail::GET_BLOCKS(x.numel()), 1024>>>(out.data_ptr<float>(),
                                                                 x.data_ptr<float>(), x.numel());
}

static __global__ void fill(float *out, int count) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < count)
    // WARN: a thread writes past the end of 'out'
    // NOTE: x.size(1) = 2
    out[i] = 1;
}
void leavesOutAnAxis(at::Tensor x) {
  TORCH_CHECK(x.dim() == 2);
  auto out = x.new_zeros({x.size(0)});
  fill<<<blocksFor(x.numel()), 256>>>(out.data_ptr<float>(), x.numel());
}

static __global__ void set(float *out, int count) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < count)
    out[i] = 1;
}
void trustsUnrelatedTensors(at::Tensor a, at::Tensor b) {
  TORCH_CHECK(a.numel() <= 65536 && b.numel() <= 65536);
  set<<<blocksFor(a.numel()), 256>>>(b.data_ptr<float>(), a.numel());
  set<<<blocksFor(a.numel()), 256>>>(b.data_ptr<float>(), b.numel());
}
void trustsTheRank(at::Tensor x) {
  auto out = at::empty({x.size(0), x.size(1)}, x.options());
  set<<<blocksFor(x.numel()), 256>>>(out.data_ptr<float>(), x.numel());
}
void forgetsAResizedTensor(at::Tensor x) {
  auto out = at::empty({0}, x.options());
  out.resize_(x.sizes());
  set<<<blocksFor(x.numel()), 256>>>(out.data_ptr<float>(), x.numel());
}

static __global__ void unguarded(float *out) { out[blockIdx.x * blockDim.x + threadIdx.x] = 1; }
void checksThatThereIsRoom(at::Tensor out, int count) {
  TORCH_CHECK(out.numel() >= blocksFor(count) * 256);
  unguarded<<<blocksFor(count), 256>>>(out.data_ptr<float>());
}
void makesRoomForAnyType(at::Tensor x) {
  auto out = x.new_zeros({blocksFor(x.numel()) * 256});
  unguarded<<<blocksFor(x.numel()), 256>>>(static_cast<float *>(out.data_ptr()));
}

static __global__ void sumTiles(float *sums, const float *rows, int width) {
  for (int k = 0; k < width; k += 32)
    sums[blockIdx.x * 32 + threadIdx.x] += rows[blockIdx.x * width + k + threadIdx.x];
}
void mayCountOnWholeTiles(at::Tensor x) {
  TORCH_CHECK(x.dim() == 2);
  auto sums = x.new_zeros({x.size(0), 32});
  sumTiles<<<x.size(0), 32>>>(sums.data_ptr<float>(), x.data_ptr<float>(), x.size(1));
}

static __global__ void scaleRows(float *rows, int width) {
  for (int i = threadIdx.x; i <= width; i += blockDim.x)
    // WARN: past the end of 'rows'
    rows[int64_t(blockIdx.x) * width + i] = 0;
}
void loopsOnceTooOften(at::Tensor x) {
  int width = x.size(-1);
  scaleRows<<<x.numel() / width, 256>>>(x.data_ptr<float>(), width);
}

static __global__ void clearEach(float *values, int count) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  // WARN: the guard is off by one
  // FIXED: if (i < count)
  if (i <= count)
    values[i] = 0;
}
void forEachOfAList(const std::vector<at::Tensor> &all) {
  for (const at::Tensor &x : all)
    clearEach<<<blocksFor(x.numel()), 256>>>(x.data_ptr<float>(), x.numel());
}
