// What the runtime says of the device.
// RUN: %check_traces

__global__ void see(long value) {}

void readsProperties() {
  cudaDeviceProp device;
  cudaGetDeviceProperties(&device, 0);
  see<<<device.multiProcessorCount, device.warpSize>>>(device.maxThreadsDim[2]);
  see<<<1, 1>>>(device.maxGridSize[0]);
  see<<<1, 1>>>(device.l2CacheSize);
}
// CHECK:      readsProperties {
// CHECK-NEXT:   see<<<multiProcessorCount, 32>>>(64)
// CHECK-NEXT:   see<<<1, 1>>>(maxGridSize[0])
// CHECK-NEXT:   see<<<1, 1>>>(?)
// CHECK-NEXT: }

void readsAnAttribute() {
  int threads;
  cudaDeviceGetAttribute(&threads, cudaDevAttrMaxThreadsPerBlock, 0);
  see<<<1, 1>>>(threads);
}
// CHECK:      readsAnAttribute {
// CHECK-NEXT:   see<<<1, 1>>>(maxThreadsPerBlock)
// CHECK-NEXT: }

void suggestsABlock() {
  int blocks, threads;
  cudaOccupancyMaxPotentialBlockSize(&blocks, &threads, see);
  see<<<1, threads>>>(blocks);
}
// CHECK:      suggestsABlock {
// CHECK-NEXT:   see<<<1, threads>>>(multiProcessorCount * (2048 / threads))
// CHECK-NEXT: }

#include "Inputs/wrappers.h"
void leavesALibrarysNamesakeAlone() { see<<<1, 1>>>(wrappers::cudaGetDeviceProperties(0).warpSize); }
// CHECK:      leavesALibrarysNamesakeAlone {
// CHECK-NEXT:   see<<<1, 1>>>(?)
// CHECK-NEXT: }
