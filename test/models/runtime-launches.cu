// Launches by a call of the runtime, and the attributes of kernels.
// RUN: %check_traces

__global__ void see(long value) {}

void unpacksArguments() {
  long value = 5;
  void *arguments[] = {&value};
  cudaLaunchKernel((void *)see, dim3(2, 3), dim3(64), arguments, 16, 0);
  cudaLaunchCooperativeKernel((void *)see, 1, 32, arguments, 0, 0);
}
// CHECK:      unpacksArguments {
// CHECK-NEXT:   see<<<{2, 3}, 64, 16>>>(5)
// CHECK-NEXT:   see<<<1, 32>>>(5) [cooperative]
// CHECK-NEXT: }

void readsAConfiguration() {
  cudaLaunchAttribute cluster;
  cluster.id = cudaLaunchAttributeClusterDimension;
  cluster.val.clusterDim = {2, 1, 1};
  cudaLaunchConfig_t config = {};
  config.gridDim = dim3(8);
  config.blockDim = dim3(16, 4);
  config.attrs = &cluster;
  config.numAttrs = 1;
  cudaLaunchKernelEx(&config, see, 9);
}
// CHECK:      readsAConfiguration {
// CHECK-NEXT:   see<<<8, {16, 4}>>>(9) in clusters of 2
// CHECK-NEXT: }

void setsOnlyAttributesThatMatter(bool large) {
  cudaFuncSetAttribute(see, cudaFuncAttributePreferredSharedMemoryCarveout, 50);
  if (large) cudaFuncSetAttribute(see, cudaFuncAttributeMaxDynamicSharedMemorySize, 65536);
}
// CHECK:      setsOnlyAttributesThatMatter {
// CHECK-NEXT:   set shared memory to 65536 if large
// CHECK-NEXT: }
