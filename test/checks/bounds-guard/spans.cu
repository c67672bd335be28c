// RUN: %check_cuda %s %t

#include <cuda/std/span>

__global__ void shift(cuda::std::span<float> values) {
  size_t i = size_t(blockIdx.x) * blockDim.x + threadIdx.x;
  if (i < values.size())
    // WARN: a thread reads past the end of 'values'
    // NOTE: with all.size() =
    values[i] = values[i + 1];
}
void readsANeighbour(cuda::std::span<float> all) { shift<<<(all.size() + 255) / 256, 256>>>(all); }

__global__ void copy(cuda::std::span<float> to, cuda::std::span<float> from) {
  size_t i = size_t(blockIdx.x) * blockDim.x + threadIdx.x;
  if (i < from.size())
    to[i] = from[i];
}
void trustsUnrelatedSpans(cuda::std::span<float> to, cuda::std::span<float> from) {
  if (!to.empty())
    copy<<<(from.size() + 255) / 256, 256>>>(to, from);
}

struct Matrix {
  int rows, columns;
  float *cells;
  Matrix(int rows, int columns) : rows(rows), columns(columns) {
    cudaMalloc(&cells, sizeof(float) * rows * columns);
  }
};
__global__ void fill(float *cells, int count) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < count)
    // WARN: a thread writes past the end of 'cells'
    cells[i] = 0;
}
void allocatesOneColumn(const Matrix &in) {
  Matrix out(in.rows, 1);
  int count = in.rows * in.columns;
  fill<<<(count + 255) / 256, 256>>>(out.cells, count);
}
