#pragma once
#include <c10/core/Device.h>
#include <c10/util/ArrayRef.h>
#include <c10/util/Exception.h>

namespace at {
using namespace c10;

template <class T, size_t N, class Index> class TensorAccessorBase {
public:
  __host__ __device__ Index size(Index axis) const { return sizes_[axis]; }

protected:
  T *data_;
  const Index *sizes_;
  const Index *strides_;
};
template <class T, size_t N, class Index = int64_t>
struct TensorAccessor : TensorAccessorBase<T, N, Index> {
  __host__ __device__ TensorAccessor<T, N - 1, Index> operator[](Index) {
    return {};
  }
};
template <class T, class Index>
struct TensorAccessor<T, 1, Index> : TensorAccessorBase<T, 1, Index> {
  __host__ __device__ T &operator[](Index i) {
    return this->data_[this->strides_[0] * i];
  }
};

template <class T, size_t N, class Index>
class GenericPackedTensorAccessorBase {
public:
  __host__ __device__ Index size(Index axis) const { return sizes_[axis]; }
  __host__ __device__ Index stride(Index axis) const { return strides_[axis]; }
  __host__ __device__ T *data() { return data_; }

protected:
  T *data_;
  Index sizes_[N];
  Index strides_[N];
};
template <class T, size_t N, class Index>
struct GenericPackedTensorAccessor
    : GenericPackedTensorAccessorBase<T, N, Index> {
  __device__ TensorAccessor<T, N - 1, Index> operator[](Index) { return {}; }
};
template <class T, class Index>
struct GenericPackedTensorAccessor<T, 1, Index>
    : GenericPackedTensorAccessorBase<T, 1, Index> {
  __device__ T &operator[](Index i) {
    return this->data_[this->strides_[0] * i];
  }
};
template <class T, size_t N>
using PackedTensorAccessor32 = GenericPackedTensorAccessor<T, N, int>;

struct CountedPointer {
  CountedPointer();
  CountedPointer(const CountedPointer &);
  CountedPointer(CountedPointer &&);
  ~CountedPointer();
  void *target_;
};

class TensorBase {
public:
  TensorBase() = default;
  TensorBase(const TensorBase &) = default;
  TensorBase(TensorBase &&) = default;
  ~TensorBase() = default;

  bool defined() const;
  void reset();
  int64_t dim() const;
  int64_t numel() const;
  int64_t size(int64_t axis) const;
  int64_t stride(int64_t axis) const;
  int64_t element_size() const;
  IntArrayRef sizes() const;
  IntArrayRef strides() const;
  bool is_contiguous(MemoryFormat = MemoryFormat::Contiguous) const;
  bool is_cuda() const;
  Device device() const;
  caffe2::TypeMeta dtype() const;
  ScalarType scalar_type() const;
  TensorOptions options() const;
  void *data_ptr() const;
  template <class T> T *data_ptr() const;
  template <class T> const T *const_data_ptr() const;
  template <class T, size_t N> TensorAccessor<T, N> accessor() const &;
  template <class T, size_t N>
  PackedTensorAccessor32<T, N> packed_accessor32() const &;

protected:
  CountedPointer impl_;
};

class Tensor : public TensorBase {
public:
  Tensor() = default;
  Tensor(const Tensor &) = default;
  Tensor(Tensor &&) = default;
  Tensor &operator=(const Tensor &) &;
  Tensor &operator=(Tensor &&) &;

  Tensor clone(std::optional<MemoryFormat> = std::nullopt) const;
  Tensor contiguous(MemoryFormat = MemoryFormat::Contiguous) const;
  Tensor cpu() const;
  Tensor cuda() const;
  Tensor pin_memory(std::optional<Device> = std::nullopt) const;
  Tensor to(TensorOptions = {}, bool non_blocking = false, bool copy = false,
            std::optional<MemoryFormat> = std::nullopt) const;
  Tensor to(ScalarType, bool non_blocking = false, bool copy = false,
            std::optional<MemoryFormat> = std::nullopt) const;
  Tensor new_zeros(IntArrayRef, TensorOptions = {}) const;

  Tensor view(IntArrayRef) const;
  Tensor reshape(IntArrayRef) const;
  Tensor expand(IntArrayRef, bool implicit = false) const;
  Tensor permute(IntArrayRef) const;
  Tensor flatten(int64_t first = 0, int64_t last = -1) const;
  Tensor unsqueeze(int64_t axis) const;
  Tensor transpose(int64_t, int64_t) const;
  Tensor narrow(int64_t axis, int64_t start, int64_t length) const;
  Tensor slice(int64_t axis = 0, std::optional<int64_t> start = std::nullopt,
               std::optional<int64_t> end = std::nullopt,
               int64_t step = 1) const;
  Tensor select(int64_t axis, int64_t index) const;
  Tensor operator[](int64_t index) const;
  Tensor diagonal() const;

  Tensor &zero_() const;
  const Tensor &resize_(IntArrayRef) const;
};

Tensor empty(IntArrayRef, TensorOptions = {},
             std::optional<MemoryFormat> = std::nullopt);
Tensor zeros(IntArrayRef, TensorOptions = {});
Tensor empty_like(const Tensor &, TensorOptions = {},
                  std::optional<MemoryFormat> = std::nullopt);
Tensor tensor(ArrayRef<int64_t>);
Tensor from_blob(void *, IntArrayRef, const TensorOptions & = {});
Tensor matmul(const Tensor &, const Tensor &);

template <class T> __host__ __device__ T ceil_div(T a, T b) {
  return (a + b - 1) / b;
}
template <class T> __host__ __device__ T round_up(T a, T b) {
  return ceil_div(a, b) * b;
}
} // namespace at

namespace detail {
at::ScalarType scalar_type(at::ScalarType);
}

#define AT_DISPATCH_CASE(enumerator, type, ...)                                \
  case at::ScalarType::enumerator: {                                           \
    using scalar_t = type;                                                     \
    return __VA_ARGS__();                                                      \
  }
#define AT_DISPATCH_FLOATING_TYPES(TYPE, NAME, ...)                            \
  [&] {                                                                        \
    const auto &the_type = TYPE;                                               \
    switch (::detail::scalar_type(the_type)) {                                 \
      AT_DISPATCH_CASE(Double, double, __VA_ARGS__)                            \
      AT_DISPATCH_CASE(Float, float, __VA_ARGS__)                              \
    default:                                                                   \
      TORCH_CHECK(false, NAME);                                                \
    }                                                                          \
  }()
