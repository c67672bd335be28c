#ifndef EDGE
#define EDGE 16
#endif
constexpr int Edge = EDGE;

__global__ void fill(int *cells) {
  cells[threadIdx.y * Edge + threadIdx.x] = 1;
}

cudaError_t run(int *cells) {
  fill<<<1, dim3(Edge, Edge)>>>(cells);
  return cudaGetLastError();
}
