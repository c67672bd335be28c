// RUN: %check_cuda %s %t --option=CudaArch=sm_90 -- --offload-arch=sm_90 -include %compat_header

template <class Kernel> void launch(Kernel kernel, unsigned blocks, unsigned cluster) {
  cudaLaunchAttribute attribute = {cudaLaunchAttributeClusterDimension};
  attribute.val.clusterDim = {cluster, 1, 1};
  cudaLaunchConfig_t config = {blocks, 64, 0, nullptr, &attribute, 1};
  cudaLaunchKernelEx(&config, kernel);
}

namespace launch_and_kernel_disagree {
__global__ void __cluster_dims__(4, 1, 1) quads() {}
void run() {
  launch(quads, 8, 4);
  // WARN: cluster
  launch(quads, 8, 2);
}
} // namespace launch_and_kernel_disagree

namespace size_is_left_to_the_launch {
__global__ void __cluster_dims__() any() {}
void run() {
  launch(any, 8, 2);
  // WARN: cluster
  any<<<8, 64>>>();
}
} // namespace size_is_left_to_the_launch

namespace third_launch_bound {
__global__ void __launch_bounds__(64, 1, 2) pairs() {}
void run() {
  launch(pairs, 8, 2);
  // WARN: cluster
  launch(pairs, 8, 4);
}
} // namespace third_launch_bound

namespace grid_counts_clusters {
__global__ void __block_size__((32, 1, 1), (2, 1, 1)) fill(float *v) {
  v[blockIdx.x * blockDim.x + threadIdx.x] = 0;
}
void run() {
  float *v;
  cudaMalloc(&v, 3 * 2 * 32 * sizeof(float));
  fill<<<3, 1>>>(v);
}
} // namespace grid_counts_clusters
