// 64 is a fine size for one axis, but the block has two.
#include "check.h"

__global__ void clear(float *image, int width, int height) {
  int x = blockIdx.x * blockDim.x + threadIdx.x;
  int y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x < width && y < height)
    image[y * width + x] = 0;
}

int main() {
  const int width = 1920, height = 1080;
  float *image;
  CHECK(cudaMalloc(&image, width * height * sizeof(float)));
  int edge = 64;
  dim3 block(edge, edge);
  dim3 grid((width + edge - 1) / edge, (height + edge - 1) / edge);
  clear<<<grid, block>>>(image, width, height);
  CHECK(cudaGetLastError());
  CHECK(cudaDeviceSynchronize());
  CHECK(cudaFree(image));
}
