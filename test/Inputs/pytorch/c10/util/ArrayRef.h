#pragma once
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <vector>

namespace c10 {
template <class T> class ArrayRef {
  const T *Data;
  size_t Length;

public:
  constexpr ArrayRef() : Data(nullptr), Length(0) {}
  constexpr ArrayRef(const T &one) : Data(&one), Length(1) {}
  ArrayRef(const T *data, size_t length);
  ArrayRef(const std::initializer_list<T> &list);
  template <class A> ArrayRef(const std::vector<T, A> &list);
  constexpr const T *data() const { return Data; }
  constexpr const T *begin() const { return Data; }
  constexpr const T *end() const { return Data + Length; }
  constexpr size_t size() const { return Length; }
  constexpr const T &back() const { return Data[Length - 1]; }
  constexpr const T &operator[](size_t index) const { return Data[index]; }
  std::vector<T> vec() const;
};
template <class T> bool operator==(ArrayRef<T>, ArrayRef<T>);
using IntArrayRef = ArrayRef<int64_t>;
} // namespace c10
