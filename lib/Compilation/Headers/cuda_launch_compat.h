//===- cuda_launch_compat.h - What nvcc declares and Clang does not -------===//
//
// Lets Clang parse code that was written for nvcc. For analysis only: code
// compiled with this header would not behave as nvcc's does.
//
//   clang-tidy --extra-arg=-include --extra-arg=cuda_launch_compat.h ...
//
//===----------------------------------------------------------------------===//

#ifndef CUDA_LAUNCH_COMPAT_H
#define CUDA_LAUNCH_COMPAT_H
#if defined(__CUDA__) && defined(__clang__)
#pragma clang system_header

#include <__clang_cuda_runtime_wrapper.h>

// nvcc's own prelude brings these in, and programs come to rely on it.
#include <assert.h>
#include <math.h>
#include <new>
#include <stdio.h>
#include <time.h>
#include <type_traits>

// nvcc's identity.

#ifndef __CUDACC_VER_MAJOR__
#define __CUDACC_VER_MAJOR__ (CUDA_VERSION / 1000)
#define __CUDACC_VER_MINOR__ (CUDA_VERSION % 1000 / 10)
#endif
#ifndef __CUDACC_VER_BUILD__
#define __CUDACC_VER_BUILD__ 0
#endif
#ifndef __CUDA_API_VER_MAJOR__
#define __CUDA_API_VER_MAJOR__ __CUDACC_VER_MAJOR__
#define __CUDA_API_VER_MINOR__ __CUDACC_VER_MINOR__
#endif

// CCCL 3.2 marks deduction guides as __host__, which Clang rejects. Whatever
// has no mark is host code too.
#if __has_include(<cuda/std/__cccl/execution_space.h>)
#include <cuda/std/__cccl/version.h>
#if CCCL_VERSION >= 3002000
#include <cuda/std/__cccl/execution_space.h>
#undef _CCCL_HOST
#define _CCCL_HOST
#endif
#endif

// Projects test __NVCC__ to turn their CUDA code on. CCCL must go on seeing
// Clang, so it makes up its mind first, where one header does that.
#if !defined(__NVCC__) && __has_include(<cuda/std/__cccl/compiler.h>)
#include <cuda/std/__cccl/compiler.h>
#include <nv/target>
#define __NVCC__ 1
#endif
#define _CG_CLUSTER_INTRINSICS_AVAILABLE 1

// Clang lacks this attribute, or rejects sizes that are fine after an opt-in.
#undef __cluster_dims__
#define __cluster_dims__(...)                                                  \
  __attribute__((annotate("cluster_dims", ##__VA_ARGS__)))

// Clang drops the third bound, on clusters, unless it builds for sm_90.
#undef __launch_bounds__
#define __launch_bounds__(...)                                                 \
  __attribute__((launch_bounds(__VA_ARGS__),                                   \
                 annotate("launch_bounds", __VA_ARGS__)))

// Clang lacks this attribute. It takes a block and perhaps a cluster, each in
// parentheses.
#undef __block_size__
#define __CUDA_LAUNCH_SIZES(...) __VA_ARGS__
#define __block_size__(Block, ...)                                             \
  __attribute__((annotate("block_size", __CUDA_LAUNCH_SIZES Block) __VA_OPT__( \
      , annotate("block_cluster", __CUDA_LAUNCH_SIZES __VA_ARGS__))))

// To Clang a device lambda is an ordinary one.
#define __nv_is_extended_device_lambda_closure_type(...) false
#define __nv_is_extended_host_device_lambda_closure_type(...) false
#define __nv_is_extended_device_lambda_with_preserved_return_type(...) false

// Functions below are templates even where their types are fixed, so that they
// give way to any that Clang, the toolkit or the project declares.

// Unqualified min and max in host code.

#define CUDA_LAUNCH_MIN_MAX(Result, Min, Max, Left, Right)                     \
  template <int = 0> __host__ inline Result Min(Left __a, Right __b) {         \
    return (Result)__b < (Result)__a ? (Result)__b : (Result)__a;              \
  }                                                                            \
  template <int = 0> __host__ inline Result Max(Left __a, Right __b) {         \
    return (Result)__a < (Result)__b ? (Result)__b : (Result)__a;              \
  }
// Of two types that mix, the second is the result's.
#define CUDA_LAUNCH_MIXED_MIN_MAX(Narrow, Wide)                                \
  CUDA_LAUNCH_MIN_MAX(Narrow, min, max, Narrow, Narrow)                        \
  CUDA_LAUNCH_MIN_MAX(Wide, min, max, Narrow, Wide)                            \
  CUDA_LAUNCH_MIN_MAX(Wide, min, max, Wide, Narrow)                            \
  CUDA_LAUNCH_MIN_MAX(Wide, min, max, Wide, Wide)
CUDA_LAUNCH_MIXED_MIN_MAX(int, unsigned)
CUDA_LAUNCH_MIXED_MIN_MAX(long, unsigned long)
CUDA_LAUNCH_MIXED_MIN_MAX(long long, unsigned long long)
CUDA_LAUNCH_MIXED_MIN_MAX(float, double)
CUDA_LAUNCH_MIN_MAX(unsigned, umin, umax, unsigned, unsigned)
CUDA_LAUNCH_MIN_MAX(long long, llmin, llmax, long long, long long)
CUDA_LAUNCH_MIN_MAX(unsigned long long, ullmin, ullmax, unsigned long long,
                    unsigned long long)
#undef CUDA_LAUNCH_MIXED_MIN_MAX
#undef CUDA_LAUNCH_MIN_MAX

// Mathematics that nvcc also offers to host code.

#define CUDA_LAUNCH_HOST_MATH(Name)                                            \
  template <int = 0> __host__ double Name(double);                             \
  template <int = 0> __host__ float Name##f(float);
CUDA_LAUNCH_HOST_MATH(cospi)
CUDA_LAUNCH_HOST_MATH(erfcinv)
CUDA_LAUNCH_HOST_MATH(erfcx)
CUDA_LAUNCH_HOST_MATH(erfinv)
CUDA_LAUNCH_HOST_MATH(normcdf)
CUDA_LAUNCH_HOST_MATH(normcdfinv)
CUDA_LAUNCH_HOST_MATH(rcbrt)
CUDA_LAUNCH_HOST_MATH(rsqrt)
CUDA_LAUNCH_HOST_MATH(sinpi)
#undef CUDA_LAUNCH_HOST_MATH
template <int = 0> __host__ void sincospi(double, double *, double *);
template <int = 0> __host__ void sincospif(float, float *, float *);

// The signatures that CUDA 13 replaced, so that its headers also serve projects
// written for CUDA 12.

#if CUDA_VERSION >= 13000
template <int = 0>
__host__ cudaError_t cudaMemAdvise(const void *, size_t, cudaMemoryAdvise, int);
template <int = 0>
__host__ cudaError_t cudaMemPrefetchAsync(const void *, size_t, int,
                                          cudaStream_t = nullptr);
#endif

// Loads and stores with a cache hint.

#define CUDA_LAUNCH_LOAD(Name)                                                 \
  template <class _Tp> __device__ inline _Tp Name(const _Tp *__p) {            \
    return *__p;                                                               \
  }
#define CUDA_LAUNCH_STORE(Name)                                                \
  template <class _Tp>                                                         \
  __device__ inline void Name(_Tp *__p,                                        \
                              typename std::remove_cv<_Tp>::type __v) {        \
    *__p = __v;                                                                \
  }
CUDA_LAUNCH_LOAD(__ldca)
CUDA_LAUNCH_LOAD(__ldcg)
CUDA_LAUNCH_LOAD(__ldcs)
CUDA_LAUNCH_LOAD(__ldcv)
CUDA_LAUNCH_LOAD(__ldlu)
CUDA_LAUNCH_STORE(__stcg)
CUDA_LAUNCH_STORE(__stcs)
CUDA_LAUNCH_STORE(__stwb)
CUDA_LAUNCH_STORE(__stwt)
#undef CUDA_LAUNCH_STORE
#undef CUDA_LAUNCH_LOAD

// Surfaces, for which Clang 19 does not include the toolkit's header.

#ifndef __SURFACE_INDIRECT_FUNCTIONS_H__
#define CUDA_LAUNCH_SURFACE(Shape, ...)                                        \
  template <class _Tp>                                                         \
  __device__ _Tp surf##Shape##read(cudaSurfaceObject_t, __VA_ARGS__,           \
                                   cudaSurfaceBoundaryMode =                   \
                                       cudaBoundaryModeTrap);                  \
  template <class _Tp>                                                         \
  __device__ void surf##Shape##read(_Tp *, cudaSurfaceObject_t, __VA_ARGS__,   \
                                    cudaSurfaceBoundaryMode =                  \
                                        cudaBoundaryModeTrap);                 \
  template <class _Tp>                                                         \
  __device__ void surf##Shape##write(_Tp, cudaSurfaceObject_t, __VA_ARGS__,    \
                                     cudaSurfaceBoundaryMode =                 \
                                         cudaBoundaryModeTrap);
CUDA_LAUNCH_SURFACE(1D, int)
CUDA_LAUNCH_SURFACE(2D, int, int)
CUDA_LAUNCH_SURFACE(3D, int, int, int)
CUDA_LAUNCH_SURFACE(1DLayered, int, int)
CUDA_LAUNCH_SURFACE(2DLayered, int, int, int)
CUDA_LAUNCH_SURFACE(Cubemap, int, int, int)
CUDA_LAUNCH_SURFACE(CubemapLayered, int, int, int)
#undef CUDA_LAUNCH_SURFACE
#endif

// Atomic operations on 128 bits.

#define CUDA_LAUNCH_WIDE_ATOMICS(Scope)                                        \
  template <class _Tp>                                                         \
  __device__ typename std::enable_if<sizeof(_Tp) == 16, _Tp>::type             \
  atomicCAS##Scope(_Tp *, _Tp, _Tp);                                           \
  template <class _Tp>                                                         \
  __device__ typename std::enable_if<sizeof(_Tp) == 16, _Tp>::type             \
  atomicExch##Scope(_Tp *, _Tp);
CUDA_LAUNCH_WIDE_ATOMICS()
CUDA_LAUNCH_WIDE_ATOMICS(_block)
CUDA_LAUNCH_WIDE_ATOMICS(_system)
#undef CUDA_LAUNCH_WIDE_ATOMICS

// Arithmetic on pairs of floats.

#define CUDA_LAUNCH_PAIR_MATH(Rounding)                                        \
  template <int = 0> __device__ float2 __fadd2_##Rounding(float2, float2);     \
  template <int = 0> __device__ float2 __fmul2_##Rounding(float2, float2);     \
  template <int = 0>                                                           \
  __device__ float2 __ffma2_##Rounding(float2, float2, float2);
CUDA_LAUNCH_PAIR_MATH(rd)
CUDA_LAUNCH_PAIR_MATH(rn)
CUDA_LAUNCH_PAIR_MATH(ru)
CUDA_LAUNCH_PAIR_MATH(rz)
#undef CUDA_LAUNCH_PAIR_MATH

#endif // defined(__CUDA__) && defined(__clang__)
#endif // CUDA_LAUNCH_COMPAT_H
