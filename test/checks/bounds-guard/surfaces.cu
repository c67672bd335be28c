// A write outside a surface traps, unless the call asks for another mode.
// RUN: %check_cuda %s %t -- -include %compat_header

__global__ void oneRowTooMany(cudaSurfaceObject_t out, int width, int height) {
  int x = blockIdx.x * blockDim.x + threadIdx.x;
  int y = blockIdx.y * blockDim.y + threadIdx.y;
  // WARN: the guard is off by one
  // FIXED: if (x >= width || y >= height) return;
  if (x >= width || y > height) return;
  surf2Dwrite(1.f, out, x * 4, y);
}

__global__ void guarded(cudaSurfaceObject_t out, int width, int height) {
  int x = blockIdx.x * blockDim.x + threadIdx.x;
  int y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x >= width || y >= height) return;
  surf2Dwrite(1.f, out, x * 4, y);
}

__global__ void surplusIsIgnored(cudaSurfaceObject_t out, int width, int height) {
  int x = blockIdx.x * blockDim.x + threadIdx.x;
  int y = blockIdx.y * blockDim.y + threadIdx.y;
  surf2Dwrite(1.f, out, x * 4, y, cudaBoundaryModeZero);
}

void run(cudaSurfaceObject_t out, int width, int height) {
  dim3 block(16, 16), grid((width + 15) / 16, (height + 15) / 16);
  oneRowTooMany<<<grid, block>>>(out, width, height);
  guarded<<<grid, block>>>(out, width, height);
  surplusIsIgnored<<<grid, block>>>(out, width, height);
}
