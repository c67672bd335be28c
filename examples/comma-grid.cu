// Without "dim3" before them, the parentheses hold a comma expression.
#include "check.h"

__global__ void number(int *cells) {
  int cell = blockIdx.y * gridDim.x + blockIdx.x;
  cells[cell] = cell;
}

int main() {
  const int columns = 8, rows = 4;
  int *cells;
  CHECK(cudaMalloc(&cells, columns * rows * sizeof(int)));
  dim3 grid = (columns, rows);
  number<<<grid, 1>>>(cells);
  CHECK(cudaGetLastError());
  CHECK(cudaDeviceSynchronize());
  CHECK(cudaFree(cells));
}
