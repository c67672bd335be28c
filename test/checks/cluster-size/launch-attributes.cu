// Clusters that a launch asks for by an attribute.
// RUN: %check_cuda %s %t --option=CudaArch=sm_90

// An opt-in counts for the whole file, so scenarios that have one use their own instantiation.
template <int Id = 0> __global__ void idle() {}

void launch(void (*kernel)(), dim3 grid, dim3 cluster) {
  cudaLaunchAttribute attributes[2];
  attributes[0].id = cudaLaunchAttributePriority;
  attributes[0].val.priority = 0;
  attributes[1].id = cudaLaunchAttributeClusterDimension;
  attributes[1].val.clusterDim = {cluster.x, cluster.y, cluster.z};
  cudaLaunchConfig_t config = {grid, 128};
  config.attrs = attributes;
  config.numAttrs = 2;
  cudaLaunchKernelEx(&config, kernel);
}

namespace divides {
void run() { launch(idle, dim3(8, 6), dim3(4, 2)); }
} // namespace divides

namespace does_not_divide_y {
void run() {
  // WARN: grid.y is 7, which is no multiple of the cluster's 2
  launch(idle, dim3(8, 7), dim3(4, 2));
}
} // namespace does_not_divide_y

namespace rounded_up_to_blocks {
void run(int n) {
  // WARN: no multiple of the cluster's 4
  launch(idle, (n + 127) / 128, 4);
}
} // namespace rounded_up_to_blocks

namespace rounded_up_to_clusters {
void run(int n) {
  int blocks = (n + 127) / 128;
  launch(idle, (blocks + 3) & ~3, 4);
  launch(idle, blocks, blocks % 2 ? 1 : 2);
}
} // namespace rounded_up_to_clusters

namespace over_the_portable_size {
void run() {
  // WARN: cluster of 16 blocks exceeds the limit of 8
  launch(idle, dim3(8, 8), dim3(4, 4));
}
} // namespace over_the_portable_size

namespace non_portable_allowed {
void run() {
  cudaFuncSetAttribute(idle<1>, cudaFuncAttributeNonPortableClusterSizeAllowed, 1);
  launch(idle<1>, 64, 16);
  // WARN: cluster of 32 blocks exceeds the limit of 16
  launch(idle<1>, 64, 32);
}
} // namespace non_portable_allowed

namespace non_portable_turned_off {
void run() {
  cudaFuncSetAttribute(idle<2>, cudaFuncAttributeNonPortableClusterSizeAllowed, 0);
  // WARN: limit of 8
  launch(idle<2>, 64, 16);
}
} // namespace non_portable_turned_off

namespace attribute_not_counted {
void run() {
  cudaLaunchAttribute attribute;
  attribute.id = cudaLaunchAttributeClusterDimension;
  attribute.val.clusterDim = {2, 1, 1};
  cudaLaunchConfig_t config = {7, 128, 0, nullptr, &attribute, 0};
  cudaLaunchKernelEx(&config, idle<>);
}
} // namespace attribute_not_counted
