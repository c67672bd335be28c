#pragma once
#include <cstdint>
#include <optional>
#include <string>

namespace c10 {
enum class DeviceType : int8_t { CPU, CUDA };
enum class ScalarType : int8_t {
  Byte,
  Char,
  Short,
  Int,
  Long,
  Half,
  Float,
  Double
};
enum class MemoryFormat : int8_t { Contiguous, Preserve, ChannelsLast };
constexpr DeviceType kCPU = DeviceType::CPU, kCUDA = DeviceType::CUDA;
constexpr ScalarType kByte = ScalarType::Byte, kInt = ScalarType::Int,
                     kLong = ScalarType::Long, kFloat = ScalarType::Float,
                     kDouble = ScalarType::Double;

struct Device {
  Device(DeviceType type, int8_t index = -1);
  Device(const std::string &name);
  DeviceType type() const;
  bool is_cuda() const;

private:
  DeviceType type_;
  int8_t index_;
};
} // namespace c10

namespace caffe2 {
class TypeMeta {
  uint16_t index_;
};
} // namespace caffe2

namespace c10 {
bool operator==(caffe2::TypeMeta, ScalarType);

struct TensorOptions {
  TensorOptions();
  TensorOptions(Device);
  TensorOptions(DeviceType);
  TensorOptions(ScalarType);
  TensorOptions(caffe2::TypeMeta);
  TensorOptions device(std::optional<Device>) const;
  TensorOptions dtype(std::optional<ScalarType>) const;
  TensorOptions pinned_memory(std::optional<bool>) const;
  TensorOptions requires_grad(std::optional<bool>) const;

private:
  Device device_;
  caffe2::TypeMeta dtype_;
  int8_t rest_[3];
};
TensorOptions device(Device);
TensorOptions dtype(ScalarType);
} // namespace c10
