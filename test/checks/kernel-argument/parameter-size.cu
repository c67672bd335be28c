// Parameters that take more bytes than a target can pass.
// RUN: %check_cuda %s %t --option=CudaArch=sm_61,sm_80

namespace parameter_size {
template <int N> struct Table {
  float values[N];
};
template <int N> __global__ void look(Table<N> table) {}
void run() {
  look<<<1, 1>>>(Table<1024>());
  // WARN: 4100 bytes, over the limit of 4096 on sm_61
  look<<<1, 1>>>(Table<1025>());
}
} // namespace parameter_size
