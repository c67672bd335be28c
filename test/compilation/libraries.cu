// The toolkit's own libraries parse, for the host and for a target.
// `./dev toolkits` runs this with the oldest and the newest toolkit.
//
// RUN: rm -rf %t && mkdir %t && cp %s %t && cd %t && git init -q
// RUN: not cuda-launch-tidy -config={} -- -arch=sm_80 -std=c++17 2>&1 | FileCheck %s
// RUN: not cuda-launch-tidy -config={} -- -arch=sm_90a -std=c++20 2>&1 | FileCheck %s

#include <cooperative_groups.h>
#include <cooperative_groups/memcpy_async.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>
#include <cub/cub.cuh>
#include <cuda/atomic>
#include <cuda/barrier>
#include <cuda/pipeline>
#include <cuda/semaphore>
#include <cuda/std/array>
#include <cuda/std/chrono>
#include <cuda/std/complex>
#include <cuda/std/limits>
#include <cuda/std/tuple>
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <cuda_fp8.h>
#include <mma.h>
#include <thrust/complex.h>
#include <thrust/device_vector.h>
#include <thrust/host_vector.h>
#include <thrust/iterator/counting_iterator.h>
#include <thrust/iterator/zip_iterator.h>
#include <thrust/random.h>
#include <thrust/reduce.h>
#include <thrust/scan.h>
#include <thrust/sort.h>
#include <thrust/transform.h>

namespace cg = cooperative_groups;

__global__ void useGroups(int *sum) {
  auto warp = cg::tiled_partition<32>(cg::this_thread_block());
  *sum = cg::reduce(warp, cg::inclusive_scan(warp, 1), cg::plus<int>());
}

__global__ void useCub(int *sum) {
  using Reduce = cub::BlockReduce<int, 64>;
  __shared__ Reduce::TempStorage scratch;
  *sum = Reduce(scratch).Sum(1);
}

__global__ void useStandardLibrary(int *count) {
  cuda::std::array<int, 2> steps = {1, cuda::std::numeric_limits<short>::max()};
  cuda::atomic_ref<int, cuda::thread_scope_device>(*count).fetch_add(
      cuda::std::get<0>(cuda::std::make_tuple(steps[0], steps[1])));
}

__global__ void useSmallFloats(__half2 *h, __nv_bfloat16 *b) {
  *h = __hfma2(*h, *h, __float2half2_rn(1.0f)) + *h;
  *b = __float2bfloat16(__bfloat162float(*b) + float(__nv_fp8_e4m3(2.0f)));
}

__global__ void useTensorCores(const half *in, float *out) {
  using namespace nvcuda::wmma;
  fragment<matrix_a, 16, 16, 16, half, row_major> a;
  fragment<matrix_b, 16, 16, 16, half, col_major> b;
  fragment<accumulator, 16, 16, 16, float> c;
  fill_fragment(c, 0.0f);
  load_matrix_sync(a, in, 16);
  load_matrix_sync(b, in, 16);
  mma_sync(c, a, b, c);
  store_matrix_sync(out, c, 16, mem_row_major);
}

struct Twice {
  __host__ __device__ int operator()(int x) const { return 2 * x; }
};

int useHostAlgorithms(int *in, int *out, size_t &bytes) {
  cub::DeviceReduce::Sum(nullptr, bytes, in, out, 100);
  thrust::device_vector<int> values(thrust::host_vector<int>(100, 1));
  thrust::transform(values.begin(), values.end(), values.begin(), Twice());
  thrust::sort(values.begin(), values.end());
  return thrust::reduce(values.begin(), values.end());
}

// Only a parse for the target sees this fault.
__global__ void stray(int *data) {
#ifdef __CUDA_ARCH__
  data[threadIdx.x] = 0;
#endif
}
// CHECK: libraries.cu:{{.*}} warning: {{.*}} [cuda-launch-bounds-guard]
// CHECK: 1 file analysed{{.*}}, 0 failed, 1 launch seen, 1 finding

cudaError_t launch() {
  int *data;
  if (cudaError_t error = cudaMalloc(&data, 10 * sizeof(int)))
    return error;
  stray<<<1, 64>>>(data);
  return cudaGetLastError();
}
