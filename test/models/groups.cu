// A thread's position, its groups, and where they meet.
// RUN: %check_traces

#include <cooperative_groups.h>
namespace cg = cooperative_groups;

__device__ char bytes[4096];

__global__ void builtins() { bytes[gridDim.y * 100 + blockDim.z] = 0; }
void readsSizesFromTheLaunch() { builtins<<<dim3(2, 3), dim3(4, 5, 6)>>>(); }
// CHECK:      readsSizesFromTheLaunch {
// CHECK-NEXT:   builtins<<<{2, 3}, {4, 5, 6}>>>()
// CHECK-NEXT:     write device[4096] at 306
// CHECK-NEXT: }

__global__ void block() { bytes[cg::this_thread_block().thread_rank()] = 0; }
void ranksInTheBlock() { block<<<1, dim3(8, 4)>>>(); }
// CHECK:      ranksInTheBlock {
// CHECK-NEXT:   block<<<1, {8, 4}>>>()
// CHECK-NEXT:     write device[4096] at threadIdx.x + threadIdx.y * 8
// CHECK-NEXT: }

__global__ void grid() { bytes[cg::this_grid().num_threads()] = 0; }
void countsTheGrid() { grid<<<dim3(2, 3), 64>>>(); }
// CHECK:      countsTheGrid {
// CHECK-NEXT:   grid<<<{2, 3}, 64>>>()
// CHECK-NEXT:     write device[4096] at 384
// CHECK-NEXT: }

__global__ void tile() {
  auto part = cg::tiled_partition<8>(cg::this_thread_block());
  bytes[part.thread_rank()] = 0;
  bytes[part.meta_group_size()] = 0;
}
void splitsIntoTiles() { tile<<<1, 64>>>(); }
// CHECK:      splitsIntoTiles {
// CHECK-NEXT:   tile<<<1, 64>>>()
// CHECK-NEXT:     write device[4096] at threadIdx.x % 8
// CHECK-NEXT:     write device[4096] at 8
// CHECK-NEXT: }

__global__ void barriers() {
  __syncthreads();
  if (threadIdx.x < 32) __syncwarp();
  cg::this_thread_block().sync();
  asm volatile("bar.sync 1;");
}
void meets() { barriers<<<1, 64>>>(); }
// CHECK:      meets {
// CHECK-NEXT:   barriers<<<1, 64>>>()
// CHECK-NEXT:     meet
// CHECK-NEXT:     meet if threadIdx.x < 32
// CHECK-NEXT:     meet
// CHECK-NEXT:     meet
// CHECK-NEXT: }

__global__ void coalesced() { cg::coalesced_threads(); }
void admitsAGroupWithoutAModel() { coalesced<<<1, 64>>>(); }
// CHECK:      admitsAGroupWithoutAModel {
// CHECK-NEXT:   coalesced<<<1, 64>>>()
// CHECK-NEXT:     meet
// CHECK-NEXT:     hides indices
// CHECK-NEXT: }
