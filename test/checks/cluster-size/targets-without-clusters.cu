// RUN: %check_cuda %s %t --option=CudaArch=sm_80,sm_90

__global__ void idle() {}

void launch(bool clustered) {
  cudaLaunchAttribute attribute;
  attribute.id = cudaLaunchAttributeClusterDimension;
  attribute.val.clusterDim = {2, 1, 1};
  cudaLaunchConfig_t config = {8, 128, 0, nullptr, &attribute, clustered ? 1u : 0u};
  cudaLaunchKernelEx(&config, idle);
}

namespace on_every_device {
void run() {
  cudaLaunchAttribute attribute;
  attribute.id = cudaLaunchAttributeClusterDimension;
  attribute.val.clusterDim = {2, 1, 1};
  cudaLaunchConfig_t config = {8, 128, 0, nullptr, &attribute, 1};
  // WARN: clusters need sm_90{{.*}} sm_80
  cudaLaunchKernelEx(&config, idle);
}
} // namespace on_every_device

namespace after_testing_the_version {
void run() {
  cudaDeviceProp device;
  cudaGetDeviceProperties(&device, 0);
  launch(device.major >= 9);
}
} // namespace after_testing_the_version

namespace after_asking_for_support {
void run() {
  int supported = 0;
  cudaDeviceGetAttribute(&supported, cudaDevAttrClusterLaunch, 0);
  launch(supported);
}
} // namespace after_asking_for_support
