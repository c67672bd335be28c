#pragma GCC system_header

namespace wrappers {
cudaDeviceProp cudaGetDeviceProperties(int Device);
} // namespace wrappers
