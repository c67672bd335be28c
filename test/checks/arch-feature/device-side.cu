// REQUIRES: llvm-22
// RUN: %check_cuda %s %t --option=CudaArch=sm_30 --tag=old -- -fgpu-rdc
// RUN: %check_cuda %s %t --option=CudaArch=sm_35 -- -fgpu-rdc

__global__ void child() {}

// WARN(old): needs sm_35
__global__ void parent() { child<<<1, 1>>>(); }

void run() { parent<<<1, 1>>>(); }
