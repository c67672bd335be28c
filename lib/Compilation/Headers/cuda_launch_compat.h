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

// Clang's own threadIdx and its like cannot be copied.
#ifndef __CUDA_BUILTIN_VARS_H
#define __CUDA_BUILTIN_VARS_H
struct uint3;
struct dim3;
#define CUDA_LAUNCH_AXIS(Register, Axis)                                       \
  __declspec(property(get = __fetch_builtin_##Axis)) unsigned Axis;            \
  static __attribute__((device)) unsigned __fetch_builtin_##Axis() {           \
    return __nvvm_read_ptx_sreg_##Register##_##Axis();                         \
  }
#define CUDA_LAUNCH_BUILTIN(Name, Register)                                    \
  struct __cuda_builtin_##Name##_t {                                           \
    CUDA_LAUNCH_AXIS(Register, x)                                              \
    CUDA_LAUNCH_AXIS(Register, y)                                              \
    CUDA_LAUNCH_AXIS(Register, z)                                              \
    __attribute__((device)) operator dim3() const;                             \
    __attribute__((device)) operator uint3() const;                            \
    __attribute__((device))                                                    \
    __cuda_builtin_##Name##_t(const __cuda_builtin_##Name##_t &);              \
    void operator=(const __cuda_builtin_##Name##_t &) = delete;                \
  };                                                                           \
  extern const __attribute__((device, weak)) __cuda_builtin_##Name##_t Name;
CUDA_LAUNCH_BUILTIN(threadIdx, tid)
CUDA_LAUNCH_BUILTIN(blockIdx, ctaid)
CUDA_LAUNCH_BUILTIN(blockDim, ntid)
CUDA_LAUNCH_BUILTIN(gridDim, nctaid)
#undef CUDA_LAUNCH_BUILTIN
#undef CUDA_LAUNCH_AXIS
__attribute__((device)) const int warpSize = 32;
#endif

// CUDA 13.2 ends its rsqrt with this, to agree with the one that glibc has from
// 2.42. Clang skips the header that defines it, and 22.1.0 does not make up for
// that.
#include <limits.h>
#if __GLIBC__ * 100 + __GLIBC_MINOR__ >= 242
#define _NV_RSQRT_SPECIFIER noexcept(true)
#else
#define _NV_RSQRT_SPECIFIER
#endif

#include <__clang_cuda_runtime_wrapper.h>

// nvcc's own prelude brings these in, and programs come to rely on it.
#include <assert.h>
#include <math.h>
#include <new>
#include <stdio.h>
#include <time.h>
#include <type_traits>

// It has also read these, which would clash with Clang's own.
#define __DEVICE_DOUBLE_FUNCTIONS_H__
#define __SM_20_ATOMIC_FUNCTIONS_H__
#define __SM_32_ATOMIC_FUNCTIONS_H__
#define __SM_35_ATOMIC_FUNCTIONS_H__
#define __SM_60_ATOMIC_FUNCTIONS_H__
#define __SM_20_INTRINSICS_H__
#define __SM_35_INTRINSICS_H__
#define __SM_61_INTRINSICS_H__
#define __SM_70_RT_H__
#define __SM_80_RT_H__
#define __SM_90_RT_H__
#define __SM_100_RT_H__

// nvcc's identity.

#ifndef __CUDA_LAUNCH_BUILT_BY_CLANG
#define __CUDA_LAUNCH_AS_NVCC
#endif
#undef __CUDACC__
#define __CUDACC__ 1
#if CUDA_VERSION >= 12080 && !defined(__CUDACC_DEVICE_ATOMIC_BUILTINS__)
#define __CUDACC_DEVICE_ATOMIC_BUILTINS__ 1
#endif
#if defined(__CUDA_ARCH__) && !defined(CUDA_DOUBLE_MATH_FUNCTIONS)
#define CUDA_DOUBLE_MATH_FUNCTIONS 1
#endif
#ifndef __NVCC_DIAG_PRAGMA_SUPPORT__
#define __NVCC_DIAG_PRAGMA_SUPPORT__ 1
#endif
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

// Under that attribute the chevrons may hold the grid alone.
extern "C" unsigned __cudaPushCallConfiguration(dim3, dim3 = 1, size_t, void *);

// nvcc counts in bytes on a pointer to void. The command puts such an operand
// in a call of this function.
namespace __cuda_launch {
template <class _Vp> struct __bytes {
  _Vp *__p;
  template <class _Tp> constexpr _Vp *operator+(_Tp __n) const {
    return (char *)__p + __n;
  }
  template <class _Tp> constexpr _Vp *operator-(_Tp __n) const {
    return (char *)__p - __n;
  }
  template <class _Up> constexpr long operator-(__bytes<_Up> __b) const {
    return (char *)__p - (char *)__b.__p;
  }
};
template <class _Tp, class _Vp>
constexpr _Vp *operator+(_Tp __n, __bytes<_Vp> __b) {
  return __b + __n;
}
template <class _Vp> constexpr __bytes<_Vp> __as_bytes(_Vp *__p) {
  return {__p};
}

// The command puts one in place of an object that only lends its static members
// to a constant expression.
template <class _Tp> struct __stand_in {
  static _Tp __object;
  static constexpr _Tp &__get() { return __object; }
};
template <class _Tp> struct __stand_in<_Tp &> : __stand_in<_Tp> {};
template <class _Tp> struct __stand_in<_Tp *const> : __stand_in<_Tp *> {};
template <class _Tp> struct __stand_in<_Tp *> {
  static constexpr _Tp *__get() { return &__stand_in<_Tp>::__object; }
};
} // namespace __cuda_launch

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
template <int = 0> __host__ void sincos(float, float *, float *);
template <int = 0> __host__ void sincospi(double, double *, double *);
template <int = 0> __host__ void sincospif(float, float *, float *);

// Intrinsics that nvcc also offers to host code.

#define CUDA_LAUNCH_HOST_SIMD(Prefix, Suffix)                                  \
  template <class... _Ts> __host__ int Prefix##_s32##Suffix(_Ts...);           \
  template <class... _Ts> __host__ unsigned Prefix##_u32##Suffix(_Ts...);      \
  template <class... _Ts> __host__ unsigned Prefix##_s16x2##Suffix(_Ts...);    \
  template <class... _Ts> __host__ unsigned Prefix##_u16x2##Suffix(_Ts...);
#define CUDA_LAUNCH_HOST_EXTREMUM(Name)                                        \
  CUDA_LAUNCH_HOST_SIMD(__vi##Name, _relu)                                     \
  CUDA_LAUNCH_HOST_SIMD(__vi##Name##3, )                                       \
  CUDA_LAUNCH_HOST_SIMD(__vi##Name##3, _relu)                                  \
  CUDA_LAUNCH_HOST_SIMD(__viadd##Name, )                                       \
  CUDA_LAUNCH_HOST_SIMD(__viadd##Name, _relu)                                  \
  CUDA_LAUNCH_HOST_SIMD(__vib##Name, )
CUDA_LAUNCH_HOST_EXTREMUM(max)
CUDA_LAUNCH_HOST_EXTREMUM(min)
#undef CUDA_LAUNCH_HOST_EXTREMUM
#undef CUDA_LAUNCH_HOST_SIMD
template <int = 0>
__host__ __device__ unsigned short __nv_bswap16(unsigned short);
template <int = 0> __host__ __device__ unsigned __nv_bswap32(unsigned);
template <int = 0>
__host__ __device__ unsigned long long __nv_bswap64(unsigned long long);

// Device functions that Clang lacks.

template <int = 0> __device__ float __tanhf(float);
template <int = 0> __device__ int __signbit(double);
template <int = 0> __device__ void *__nv_aligned_device_malloc(size_t, size_t);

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

// Atomic operations with a memory order and a scope.

enum {
  __NV_ATOMIC_RELAXED,
  __NV_ATOMIC_CONSUME,
  __NV_ATOMIC_ACQUIRE,
  __NV_ATOMIC_RELEASE,
  __NV_ATOMIC_ACQ_REL,
  __NV_ATOMIC_SEQ_CST
};
enum {
  __NV_THREAD_SCOPE_THREAD,
  __NV_THREAD_SCOPE_BLOCK,
  __NV_THREAD_SCOPE_CLUSTER,
  __NV_THREAD_SCOPE_DEVICE,
  __NV_THREAD_SCOPE_SYSTEM
};
#define CUDA_LAUNCH_VALUE typename std::remove_cv<_Tp>::type
#define CUDA_LAUNCH_ATOMIC(Result, Name, ...)                                  \
  template <class _Tp>                                                         \
  __device__ Result __nv_atomic_##Name(_Tp *, __VA_ARGS__,                     \
                                       int = __NV_THREAD_SCOPE_SYSTEM);
#define CUDA_LAUNCH_UPDATE(Name)                                               \
  CUDA_LAUNCH_ATOMIC(void, Name, CUDA_LAUNCH_VALUE, int)                       \
  CUDA_LAUNCH_ATOMIC(CUDA_LAUNCH_VALUE, fetch_##Name, CUDA_LAUNCH_VALUE, int)
CUDA_LAUNCH_UPDATE(add)
CUDA_LAUNCH_UPDATE(sub)
CUDA_LAUNCH_UPDATE(and)
CUDA_LAUNCH_UPDATE(or)
CUDA_LAUNCH_UPDATE(xor)
CUDA_LAUNCH_UPDATE(min)
CUDA_LAUNCH_UPDATE(max)
CUDA_LAUNCH_ATOMIC(void, load, void *, int)
CUDA_LAUNCH_ATOMIC(CUDA_LAUNCH_VALUE, load_n, int)
CUDA_LAUNCH_ATOMIC(void, store, const void *, int)
CUDA_LAUNCH_ATOMIC(void, store_n, CUDA_LAUNCH_VALUE, int)
CUDA_LAUNCH_ATOMIC(void, exchange, const void *, void *, int)
CUDA_LAUNCH_ATOMIC(CUDA_LAUNCH_VALUE, exchange_n, CUDA_LAUNCH_VALUE, int)
CUDA_LAUNCH_ATOMIC(bool, compare_exchange, void *, const void *, bool, int, int)
CUDA_LAUNCH_ATOMIC(bool, compare_exchange_n, void *, CUDA_LAUNCH_VALUE, bool,
                   int, int)
#undef CUDA_LAUNCH_UPDATE
#undef CUDA_LAUNCH_ATOMIC
#undef CUDA_LAUNCH_VALUE
template <int = 0>
__device__ void __nv_atomic_thread_fence(int, int = __NV_THREAD_SCOPE_SYSTEM);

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
