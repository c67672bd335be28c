// An opt-in that a static variable's initialiser makes. Nothing may be reported.
// RUN: %check_cuda %s %t --option=CudaArch=sm_80

__global__ void stage() {
  extern __shared__ float tile[];
  tile[threadIdx.x] = 0;
}

void run() {
  static cudaError_t once =
      cudaFuncSetAttribute(stage, cudaFuncAttributeMaxDynamicSharedMemorySize, 65536);
  if (once == cudaSuccess) stage<<<1, 32, 65536>>>();
}
