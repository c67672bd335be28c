// Code that nvcc accepts and Clang alone does not. It must parse with the
// driver, and with the stock clang-tidy given the installed header.

// RUN: cuda-launch-tidy %s
// RUN: %tidy -checks='-*,cuda-launch-*' %s -- %cuda_flags --cuda-host-only \
// RUN:   -Wno-c++11-narrowing -include %compat_header
// RUN: not %tidy -checks='-*,cuda-launch-*' %s -- %cuda_flags --cuda-host-only
// RUN: %if nvcc %{ nvcc -arch=sm_90 --extended-lambda -w -c %s -o %t.o %}

#include <algorithm>
#include <cooperative_groups.h>
#include <type_traits>

static_assert(__CUDACC_VER_MAJOR__ * 1000 + __CUDACC_VER_MINOR__ * 10 ==
                  CUDART_VERSION,
              "nvcc's version is the toolkit's");
#ifndef __NVCC__
#error "projects turn their CUDA code on with this"
#endif

template <class Expected, class Actual> void expectType(Actual) {
  static_assert(std::is_same<Expected, Actual>::value, "");
}

void hostMinAndMax(int i, unsigned u, size_t s, short h, float f, double d) {
  expectType<int>(min(h, i));
  expectType<unsigned>(max(i, u));
  expectType<size_t>(min(s, s));
  expectType<float>(max(f, f));
  expectType<double>(min(f, d));
  expectType<unsigned>(umin(u, u));
}

namespace with_the_standard_ones {
using namespace std;
int smaller(int a, int b) { return min(a, b); }
__device__ int larger(int a, int b) { return max(a, b); }
} // namespace with_the_standard_ones

template <class T> T min(T a, T b) { return a < b ? a : b; }
int withOwnTemplate(int a) { return min(a, 4) + min<long>(a, 4); }

float hostMath(float x) {
  assert(isfinite(x) && !isnan(x) && !isinf(x));
  x += time(nullptr);
  return rsqrtf(x) + rsqrt(x) + erfinvf(x) + normcdf(2.0) + sinpif(x);
}

__device__ void surfaces(cudaSurfaceObject_t s) {
  float texel = surf2Dread<float>(s, 0, 0, cudaBoundaryModeClamp);
  surf1DLayeredread(&texel, s, 0, 0);
  surf3Dwrite(texel, s, 0, 0, 0);
}

// nvcc 13 no longer accepts these, but projects that use them can be linted.
#if defined(__clang__) || CUDART_VERSION < 13000
void beforeCuda13(float *data, size_t bytes, cudaStream_t stream) {
  cudaMemAdvise(data, bytes, cudaMemAdviseSetPreferredLocation, cudaCpuDeviceId);
  cudaMemPrefetchAsync(data, bytes, 0, stream);
}
#endif

dim3 narrowing(int n) { return {n, n}; }

__managed__ int counter;
struct alignas(16) Wide {
  long long low, high;
};

__global__ void __launch_bounds__(128) __cluster_dims__(2, 1, 1)
    intrinsics(float *out, const float4 *in, Wide *wide,
               const __grid_constant__ Wide fresh) {
  __stcs(out, __ldca(in).x + __ldlu(out));
  __stcg(out + 1, 0);
  __stwb(out + 2, __ldcs(out));
  atomicExch(wide, fresh);
  atomicAdd(&counter, 1);
  cooperative_groups::this_cluster().sync();
}

template <class F> bool isDeviceLambda(F) {
  return __nv_is_extended_device_lambda_closure_type(F);
}

int readManaged() { return counter + isDeviceLambda([] __device__() {}); }
