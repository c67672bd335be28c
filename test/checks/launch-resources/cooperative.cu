// RUN: %check_cuda %s %t --option=CudaArch=sm_90 -- --offload-arch=sm_90
#include <cooperative_groups.h>

__global__ void together() { cooperative_groups::this_grid().sync(); }
__global__ void apart() {}
__global__ void onRequest(bool waits) {
  if (waits)
    cooperative_groups::sync(cooperative_groups::this_grid());
}

void underChevrons() {
  // WARN: 'together' waits for its whole grid, which only a cooperative launch allows
  together<<<2, 32>>>();
  onRequest<<<2, 32>>>(false);
}

void constantGrids() {
  cudaLaunchCooperativeKernel((void *)together, 1152, 256, nullptr);
  // WARN: a cooperative grid of 1153 blocks cannot be resident, since at most 1152 fit on sm_90
  cudaLaunchCooperativeKernel((void *)together, 1153, 256, nullptr);
}

void byTheDevice() {
  int count;
  cudaDeviceGetAttribute(&count, cudaDevAttrMultiProcessorCount, 0);
  cudaLaunchCooperativeKernel((void *)together, 2 * count, 1024, nullptr);
  // WARN: a cooperative grid of 4 blocks a multiprocessor cannot be resident
  cudaLaunchCooperativeKernel((void *)together, 4 * count, 1024, nullptr);
}

void byOccupancy() {
  int count, own, foreign;
  cudaDeviceGetAttribute(&count, cudaDevAttrMultiProcessorCount, 0);
  cudaOccupancyMaxActiveBlocksPerMultiprocessor(&own, together, 128, 0);
  cudaOccupancyMaxActiveBlocksPerMultiprocessor(&foreign, apart, 128, 0);
  cudaLaunchCooperativeKernel((void *)together, own * count, 128, nullptr);
  cudaLaunchCooperativeKernel((void *)together, (own < foreign ? own : foreign) * count, 128, nullptr);
  // WARN: the cooperative grid of 'together' is sized by the occupancy of 'apart'
  cudaLaunchCooperativeKernel((void *)together, foreign * count, 128, nullptr);
  // WARN: is sized by the occupancy of a block that needs less
  cudaLaunchCooperativeKernel((void *)together, own * count, 512, nullptr);
}
